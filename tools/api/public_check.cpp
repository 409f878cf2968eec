#include "tools/api/reading.hpp"
#include "tools/api/zone.hpp"
#include "tools/kit/report/json.hpp"

namespace playproof::api {
namespace {

using nlohmann::json;

// The BOM says that it is UTF-8, whatever encoding the input is in.
Source at_hand(std::string name, const std::string& text) {
  constexpr std::string_view kBom = "\xEF\xBB\xBF";
  return {.name = std::move(name), .bytes = cat(text.starts_with(kBom) ? "" : kBom, text)};
}

// The objects are the program's own lines, so they cannot differ from `--json`.
class PublicCheck final : public Reading, CheckOutput {
 public:
  PublicCheck(CheckPlan plan, const PageStyle& style)
      : voice_(style.voice),
        is_audit_(plan.reads == CheckPlan::Reads::kLogs),
        ranks_(plan.ranks),
        check_(std::move(plan), *style.catalogue, {from_wall_clock}, intake(), *this) {}

  std::string result() override {
    std::ranges::replace(lines_, '\n', ',');
    if (!lines_.empty()) lines_.pop_back();
    return cat(is_audit_ ? cat(R"({"report":)", lines_)
                         : cat(ranks_ ? R"({"rows":[)" : R"({"items":[)", lines_, ']'),
               notes_.empty() ? "" : R"(,"notes":)" + json_text(notes_), '}');
  }

 private:
  void notice(const Notice& notice) override { note(notice.message); }
  void note(const Message& remark) override { notes_.push_back(voice_->say(remark)); }
  void unread(const Source& /*file*/, const Message& why) override { throw Mistake(why); }
  void add_item(Checked&& item, const Survey& /*so_far*/) override {
    if (!ranks_) lines_ += verify_json(item);
    // Rows have no way to say that the rest of the file is missing.
    if (ranks_ && item.is_damaged_file)
      throw Mistake(msg("{file}: {problem}", item.source, message_of(item.report)));
  }
  void add_log(const Source& /*file*/, AuditedLog&& log) override {
    lines_ = audit_json(log.source, log.audit);
  }
  void finish(const Requirements& /*required*/, const Survey& survey) override {
    std::size_t number = 0;
    for (const Leaderboard::Board& board : survey.boards()) lines_ += board_json(board, ++number);
  }

  const Voice* voice_;
  bool is_audit_;
  bool ranks_;
  std::string lines_;
  json notes_ = json::array();
  Check check_;
};

}  // namespace

Requirements::Given typed_requirements(Fields& fields) {
  return {.policy = {.certified = fields.flag("certified")},
          .claim = fields.text("claim"),
          .seed = fields.text("seed"),
          .since = fields.text("since"),
          .until = fields.text("until"),
          .encoding = fields.text("encoding")};
}

std::unique_ptr<Reading> public_check(std::string_view ask, Fields& request, bool can_repeat,
                                      const PageStyle& style) {
  CheckPlan plan{
      .inputs = {{.name = request.text("name").value_or("input"), .can_repeat = can_repeat}},
      .ranks = ask == "rank"};
  Requirements::Given& given = plan.requirements;
  if (ask == "audit") {
    plan.reads = CheckPlan::Reads::kLogs;
    plan.is_quick = request.flag("quick");
    for (const std::string& receipt : request.texts("receipts"))
      given.receipts.push_back(at_hand(cat('#', given.receipts.size() + 1), receipt));
  } else {
    given = typed_requirements(request);
    if (const auto roster = request.text("roster")) given.roster = at_hand("roster", *roster);
  }
  for (std::string& key : request.texts("referee"))
    given.referees.push_back(Source::typed({}, std::move(key)));
  // An empty list would require nothing, where it was meant to let nobody pass.
  if (given.referees.empty() && request.take("referee") != nullptr)
    throw Mistake(msg("the list of referees is empty; name one, or leave it out"));
  for (const std::string& event : request.texts("event")) {
    const bool is_log = event.find('{') != std::string::npos;
    given.events.push_back(is_log ? at_hand("event", event) : Source::typed({}, event));
  }
  if (given.events.empty() && request.take("event") != nullptr)
    throw Mistake(msg("the list of events is empty; name one, or leave it out"));
  request.refuse_others();
  return std::make_unique<PublicCheck>(std::move(plan), style);
}

}  // namespace playproof::api
