#include "libverify/record/names.hpp"
#include "tools/cli/keys.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/user_files.hpp"
#include "tools/cli/verify_outputs.hpp"
#include "tools/kit/scan/requirements.hpp"
#include "tools/posix/files/item_reader.hpp"
#include "tools/posix/files/log_reader.hpp"
#include "tools/posix/process/clock.hpp"
#include "tools/posix/process/parallel.hpp"
#include "tools/terminal/console.hpp"

namespace playproof {
namespace {

Policy policy_of(const VerifyCommand& command, const Catalogue& catalogue) {
  Policy policy;
  if (command.claim) policy.claim = parse_claim(*command.claim);
  policy.certified = command.certified;
  if (command.seed) policy.phrase = read_name(*command.seed, msg("the phrase of --seed"));
  if (command.roster)
    policy.roster = load_roster(*command.roster, catalogue, named_encoding(command.encoding));
  if (command.referee) policy.referee = load_public_key(*command.referee, "--referee", catalogue);
  if (command.since)
    policy.since = parse_moment(*command.since, Edge::kStart, "--since", in_local_zone);
  if (command.until)
    policy.until = parse_moment(*command.until, Edge::kEnd, "--until", in_local_zone);
  if (policy.since && policy.until && *policy.since > *policy.until)
    throw CommandError(msg("--since is later than --until, so no game could pass; swap them"));
  return policy;
}

using Batch = std::vector<std::pair<Item, Report>>;

std::optional<Batch> next_batch(ItemReader& reader) {
  Batch batch;
  for (std::size_t bytes = 0; batch.size() < 32 && bytes < 65536;) {
    auto item = reader.next();
    if (!item) break;
    bytes += item->text.size();
    batch.emplace_back(std::move(*item), Report());
  }
  if (batch.empty()) return std::nullopt;
  return batch;
}

}  // namespace

ExitStatus VerifyCommand::run(const TerminalGames& games) const {
  Policy policy = policy_of(*this, games);
  std::optional<NamedEvent> named;
  if (!event.empty()) named = load_event(event, policy.referee, games, jobs.value_or(core_count()));
  if (named) policy.event = named->id;
  if (named && named->logs) std::ranges::for_each(named->logs->warnings(), warn);
  ItemReader reader(inputs, games, show_notice, named_encoding(encoding));
  const auto outputs = outputs_of(*this, policy, games, reader.failures());
  Survey survey(games, rank, policy, named && named->logs ? &*named->logs : nullptr);

  OrderedWork<Batch, Batch> checks;
  checks.produce = [&] { return next_batch(reader); };
  checks.work = [&](Batch& batch, std::size_t) {
    for (auto& [item, report] : batch) {
      report = check_item(item, games.games(), policy);
      if (item.kind != Item::Kind::kCode) std::string().swap(item.text);
    }
    return std::move(batch);
  };
  checks.deliver = [&](Batch& batch) {
    for (auto& [item, report] : batch) {
      const Checked checked = survey.add(item, std::move(report));
      for (const auto& output : outputs) output->add(checked, survey);
    }
  };
  checks.run(jobs.value_or(core_count()));

  for (const auto& output : outputs) output->finish(survey);
  return conclude_run(survey.tally(), reader.failures(), msg("found nothing to verify"));
}

}  // namespace playproof
