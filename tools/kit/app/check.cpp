#include "tools/kit/app/check.hpp"

#include <utility>

namespace playproof {
namespace {

[[noreturn]] void refuse_as_log(const Source& file, std::string_view start, FileType type) {
  throw WrongFile(
      is_kept_by_member(file.name, start)
          ? msg("{file} is what a member kept, and no log; give it with --receipt", file.name)
          : msg("`audit` reads event logs, but {it_is_not}", what_it_is(file.name, type)));
}

// The usual words for these name a command, which the page does not have.
void refuse_keys(const Source& file, FileType type) {
  if (type == FileKind::kSecretKey)
    throw WrongFile(
        msg("{file} is a secret key, which must stay private; import it under \"Key\"", file.name));
  if (type == FileKind::kRoster || type == FileKind::kPublicKey)
    throw WrongFile(
        msg("{file} is a roster or a public key; give it under \"For moderators\"", file.name));
}

}  // namespace

Check::Check(CheckPlan plan, const Catalogue& catalogue, Machine machine, Intake& intake,
             CheckOutput& output)
    : plan_(std::move(plan)),
      catalogue_(&catalogue),
      intake_(&intake),
      output_(&output),
      machine_(std::move(machine)) {
  required_.read(plan_.requirements, catalogue, machine_, intake,
                 [this](const Notice& notice) { output_->notice(notice); });
  intake.then([this] {
    survey_.emplace(*catalogue_, plan_.ranks, required_.policy,
                    required_.logs ? &*required_.logs : nullptr);
    output_->begin(required_);
    for (Source& input : plan_.inputs) read(std::move(input), plan_.is_quick);
  });
  intake.then([this] { finish(); });
}

void Check::add(Source input, std::string encoding) {
  required_.encoding = std::move(encoding);
  read(std::move(input), plan_.is_quick);
  intake_->then([this] { finish(); });
}

void Check::read(Source input, bool is_quick) {
  Tell unreadable = [this, file = Source{input.name, input.path}](const Message& why) {
    in_order([this, file, why] { output_->unread(file, why); });
  };
  intake_->read({std::move(input),
                 [this, is_quick](const Source& file, std::string_view start) {
                   return reader_for(file, start, is_quick);
                 },
                 Decoder(required_.encoding, Decoder::EightBit::kLeave), std::move(unreadable),
                 plan_.takes_digests});
}

std::unique_ptr<Reader> Check::reader_for(const Source& file, std::string_view start,
                                          bool is_quick) {
  const bool reads_both = plan_.reads == CheckPlan::Reads::kBoth;
  if (plan_.reads != CheckPlan::Reads::kGames) {
    const FileType type = type_of(start, *catalogue_);
    if (reads_both ? is_rather_log(file.name, start, type.kind)
                   : may_be_log(file.name, start, type.kind, file.is_in_folder()))
      return audit(file, is_quick);
    if (!reads_both && file.is_in_folder()) return nullptr;
    if (!reads_both) refuse_as_log(file, start, type);
    if (!file.is_in_folder()) refuse_keys(file, type);
  }
  const auto take_notice = [this](const Notice& notice) {
    in_order([this, notice] { output_->notice(notice); });
  };
  return item_reader(
      file, *catalogue_,
      {[this](Item item) { take(std::move(item)); }, take_notice, required_.encoding, reads_both});
}

std::unique_ptr<Reader> Check::audit(const Source& file, bool is_quick) {
  hand_over();
  LogFeed::Options options{.receipts = &required_.kept.receipts,
                           .seals = is_quick ? Seals::kAssumedWithStarts : Seals::kChecked,
                           .spool = machine_.make_spool()};
  if (plan_.see)
    options.see = [this, log = file.name](const LogLine& line) { plan_.see(log, line); };
  // Whether it must be read again has to be known before the next file is.
  if (is_quick) intake_->then([this] { machine_.workers->wait(); });
  return log_reader(catalogue_->games(), *machine_.workers, std::move(options),
                    [this, file, is_quick](const Auditor& auditor, const FileEnd& end) {
                      AuditedLog log{file.name, auditor.result(required_.policy), end.sha256};
                      is_quick ? take_quick_audit(file, std::move(log))
                               : output_->add_log(file, std::move(log));
                    });
}

// The closing line's signature covers the seals that were skipped. A missing closing line, its
// signature and its hash each have a finding. After a void line, no later signature of the
// player's covers the start line.
void Check::take_quick_audit(const Source& file, AuditedLog log) {
  if (log.audit.findings_total == 0 && !log.audit.has_void_lines) {
    log.audit.seals_checked = false;
    output_->add_log(file, std::move(log));
  } else if (file.can_repeat || file.bytes) {
    output_->note(
        msg("{file} is not closed, or has a finding or a void line, so it gets the full audit.",
            file.name));
    read(file, false);
  } else {
    output_->unread(
        file, msg("{file} is not closed, or has a finding or a void line, so --quick gives no "
                  "verdict, and a pipe cannot be read twice; save it as a file, or leave out "
                  "--quick",
                  file.name));
  }
}

void Check::take(Item item) {
  if (item.kind == Item::Kind::kManifest) {
    const std::optional<Report> unread = required_.kept.add_manifest(item);
    if (unread)
      in_order([this, item, unread] { output_->add_item(survey_->add(item, *unread), *survey_); });
    return;
  }
  batch_bytes_ += item.text.size();
  batch_.push_back(std::move(item));
  if (batch_.size() == 32 || batch_bytes_ >= 65536) hand_over();
}

void Check::hand_over() {
  using Results = std::vector<std::pair<Item, Report>>;
  if (batch_.empty()) return;
  batch_bytes_ = 0;
  machine_.workers->add(
      [this, batch = std::exchange(batch_, {})](std::size_t /*worker*/) mutable {
        Results results;
        for (Item& item : batch) {
          Report report = check_item(item, catalogue_->games(), required_.policy);
          if (item.kind != Item::Kind::kCode) std::string().swap(item.text);
          results.emplace_back(std::move(item), std::move(report));
        }
        return results;
      },
      [this](Results& results) {
        for (auto& [item, report] : results)
          output_->add_item(survey_->add(item, std::move(report)), *survey_);
      });
}

void Check::in_order(Workers::Step step) {
  hand_over();
  machine_.workers->then(std::move(step));
}

void Check::finish() {
  hand_over();
  machine_.workers->wait();
  output_->finish(required_, *survey_);
}

}  // namespace playproof
