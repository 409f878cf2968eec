#include "tools/kit/app/requirements.hpp"

#include "common/text.hpp"
#include "libverify/record/names.hpp"

namespace playproof {
namespace {

void read_typed(const Requirements::Given& given, const LocalZone& zone, Policy& policy) {
  if (given.claim) policy.claim = parse_claim(*given.claim);
  if (given.seed) policy.phrase = read_name(*given.seed, msg("the phrase of --seed"));
  if (given.since) policy.since = parse_moment(*given.since, Edge::kStart, "--since", zone);
  if (given.until) policy.until = parse_moment(*given.until, Edge::kEnd, "--until", zone);
  if (policy.since && policy.until && *policy.since > *policy.until)
    throw CommandError(msg("--since is later than --until, so no game could pass; swap them"));
}

void require_event_log(const Source& file, FileType type) {
  if (type == FileKind::kEventLog) return;
  throw CommandError(
      msg("--event takes an event's log or ID, but {it_is_not}", what_it_is(file.name, type)));
}

}  // namespace

void Requirements::read(const Given& given, const Catalogue& catalogue, Machine& machine,
                        Intake& intake, const TakeNotice& take_notice) {
  policy = given.policy;
  encoding = named_encoding(given.encoding);
  read_typed(given, machine.in_local_zone, policy);
  if (given.roster) {
    const auto take = [this, &catalogue, take_notice,
                       name = given.roster->name](const std::string& text) {
      RosterFile file = roster_in(text, name, catalogue);
      for (const Message& warning : file.warnings) take_notice({Notice::Kind::kWarning, warning});
      policy.roster = std::move(file.roster);
    };
    intake.read(small_file(*given.roster, take, encoding));
  }
  for (const Source& referee : given.referees) {
    intake.read(public_key_in(referee, "--referee", catalogue, [this](const PublicKey& key) {
      if (policy.referee) {
        policy.more_referees.push_back(key);
      } else {
        policy.referee = key;
      }
    }));
  }
  if (given.events.size() == 1 && (given.events[0].is_typed() || !given.compares_with_logs)) {
    intake.read(
        event_id_in(given.events[0], catalogue, [this](const EventId& id) { policy.event = id; }));
  } else if (!given.events.empty() || !given.events_as_given.empty()) {
    read_events(given, catalogue, machine, intake, take_notice);
  }
  const auto keep = [this, &catalogue](const Item& item) { kept.add(item, catalogue.games()); };
  for (const Source& receipt : given.receipts) {
    const auto before = std::make_shared<std::size_t>();
    intake.then([this, before] { *before = kept.size(); });
    intake.read(items_in(receipt, catalogue, {keep, take_notice, {}, true}));
    // An audit that passed over it would look as if it had found the game.
    intake.then([this, before, name = receipt.name, is_named = !receipt.is_in_folder()] {
      if (is_named && kept.size() == *before)
        throw CommandError(
            msg("the receipt {file} holds no start line, replay file or code", name));
    });
  }
}

void Requirements::read_events(const Given& given, const Catalogue& catalogue, Machine& machine,
                               Intake& intake, const TakeNotice& take_notice) {
  logs.emplace();
  const auto reader_for = [this, &catalogue, &machine](
                              const Source& file,
                              std::string_view start) -> std::unique_ptr<Reader> {
    const FileType type = type_of(start, catalogue);
    if (!file.is_in_folder()) require_event_log(file, type);
    if (file.is_in_folder() && !may_be_log(file.name, start, type.kind, true)) return nullptr;
    const auto games = std::make_shared<LoggedGames>();
    LogFeed::Options options{.spool = machine.make_spool(),
                             .see = [games](const LogLine& line) { games->add(line); }};
    // A stranger's games may be costly to replay, and cannot count.
    if (file.is_in_folder() && policy.referee) {
      options.wants_games = [this](const Event& event) {
        return policy.names_referee(event.manifest().key);
      };
    }
    return log_reader(catalogue.games(), *machine.workers, std::move(options),
                      [this, games, name = file.name](const Auditor& auditor, const FileEnd&) {
                        logs->add({name, auditor.result()}, std::move(*games));
                      });
  };
  for (const Source& log : given.events) intake.read({log, reader_for});
  intake.then([this, &machine, take_notice, as_given = given.events_as_given] {
    machine.workers->wait();
    try {
      policy.event = logs->finish(policy);
    } catch (const Mistake& mistake) {
      throw CommandError(as_given.empty()
                             ? mistake.message
                             : msg("--event {logs}: {problem}", as_given, mistake.message));
    }
    for (const Message& warning : logs->warnings()) take_notice({Notice::Kind::kWarning, warning});
  });
}

std::string named_encoding(const std::optional<std::string>& flag) {
  try {
    if (flag) check_encoding(*flag);
  } catch (const Mistake& mistake) {
    throw CommandError(msg("cannot use --encoding: {problem}", mistake.message));
  }
  return flag.value_or("");
}

RosterFile roster_in(const std::string& text, const std::string& file, const Catalogue& catalogue,
                     RosterUse use) {
  const FileType type = type_of(text, catalogue);
  if (type != FileKind::kText && type != FileKind::kRoster && type != FileKind::kEmpty)
    throw CommandError(
        msg("a roster has NAME PUBLIC-KEY lines, but {it_is_not}", what_it_is(file, type)));
  try {
    return parse_roster(text, file, use);
  } catch (const Mistake& mistake) {
    throw CommandError(mistake.message);
  }
}

void require_key_file(const std::string& text, const std::string& file,
                      const Catalogue& catalogue) {
  const FileType type = type_of(text, catalogue);
  if (type != FileKind::kSecretKey && type != FileKind::kPublicKey && type != FileKind::kText)
    throw CommandError(msg("a key is needed, but {it_is_not}", what_it_is(file, type)));
}

Intake::Order public_key_in(Source source, std::string flag, const Catalogue& catalogue,
                            std::function<void(const PublicKey&)> take) {
  auto parse = [&catalogue, name = source.name, is_typed = source.is_typed(),
                purpose = std::move(flag), use = std::move(take)](const std::string& text) {
    if (!is_typed) require_key_file(text, name, catalogue);
    try {
      use(PublicKey::parse(text));
    } catch (const KeyError& error) {
      throw CommandError(
          is_typed
              ? msg("cannot use that text for {flag}: {problem}", purpose, message_of(error))
              : msg("cannot use {file} for {flag}: {problem}", name, purpose, message_of(error)));
    }
  };
  return small_file(std::move(source), std::move(parse));
}

Intake::Order event_id_in(Source source, const Catalogue& catalogue,
                          std::function<void(const EventId&)> take) {
  return {std::move(source),
          [&catalogue, use = std::move(take)](const Source& file, std::string_view start) {
            if (file.is_typed()) {
              EventId id{};
              if (!from_hex(lower_ascii(trim(start)), id)) {
                throw CommandError(
                    msg("--event {text} is neither a log nor an event's ID of 32 hex digits",
                        in_quotes(start)));
              }
              use(id);
              return std::unique_ptr<Reader>();
            }
            require_event_log(file, type_of(start, catalogue));
            return line_reader(
                [&catalogue, use, name = file.name](std::string_view text, LineSplitter& lines) {
                  const Auditor auditor(text, lines.line_number(), catalogue.games());
                  if (auditor.event() == nullptr)
                    throw CommandError(msg("{file}, {finding}", name, auditor.result().message));
                  use(auditor.event()->id());
                  return false;
                },
                [name = file.name](std::size_t /*last_line*/, const Message& early_end) {
                  if (early_end) throw CommandError(msg("{file}: {problem}", name, early_end));
                });
          }};
}

}  // namespace playproof
