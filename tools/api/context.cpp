#include "tools/api/context.hpp"

#include <cerrno>
#include "common/system_words.hpp"
#include "common/text.hpp"
#include "engine/core/words.hpp"
#include "libverify/crypto/crypto.hpp"
#include "libverify/verifier/examine.hpp"
#include "tools/api/match.hpp"
#include "tools/api/module_engine.hpp"
#include "tools/api/play.hpp"
#include "tools/api/reading.hpp"
#include "tools/api/season_check.hpp"
#include "tools/api/season_seat.hpp"
#include "tools/games/builtin.hpp"
#include "tools/games/fingerprints.hpp"
#include "tools/kit/host/desk_link.hpp"
#include "tools/kit/script/script.hpp"
#include "tools/kit/view/game_plan.hpp"
#include "tools/kit/view/languages.hpp"

namespace playproof::api {

using nlohmann::json;

namespace {

// Node.js names an error, since its number differs from system to system.
int error_named(std::string_view name) {
  const std::map<std::string_view, int> errors{
      {"ENOENT", ENOENT}, {"EACCES", EACCES}, {"EPERM", EPERM},  {"ENOTDIR", ENOTDIR},
      {"ENOSPC", ENOSPC}, {"EROFS", EROFS},   {"EISDIR", EISDIR}};
  return errors.contains(name) ? errors.at(name) : EIO;
}

Message problem_in(const json& request) {
  const std::string action = request.at("action");
  return file_problem(action == "write"  ? FileAction::kWrite
                      : action == "list" ? FileAction::kList
                                         : FileAction::kOpen,
                      request.at("path"), error_named(request.at("code").get<std::string>()));
}

InvitationSecret invitation_in(const json& request) {
  InvitationSecret secret{};
  if (!from_hex(request.at("invitation").get<std::string>(), secret))
    throw Mistake(msg("this invitation is cut off or changed; copy the whole link again"));
  return secret;
}

std::string claim_body(const json& request, const SecretKey& key) {
  return write_claim(invitation_in(request),
                     PublicKey::parse(request.at("referee").get<std::string>()), key);
}

// Without an invitation it makes a newcomer's link.
json link_key_data(const json& request) {
  const auto link =
      request.contains("invitation") ? invitation_in(request) : random_bytes<InvitationSecret>();
  const SecretKey key = link_key(link);
  return {{"secret", secret_key_file(key, std::nullopt)},
          {"public", key.public_key().text()},
          {"link", to_hex(link)},
          {"invitation", to_hex(invitation_id(link))}};
}

json desk_data(const json& request) {
  const DeskLink link(invitation_in(request),
                      PublicKey::parse(request.at("referee").get<std::string>()));
  if (request.contains("request")) return {{"body", link.sign_request(request["request"].dump())}};
  const auto answer = link.open_answer(request.at("sealed").get<std::string>());
  if (!answer) throw Mistake(msg("the answer did not come from this season's server"));
  return json::parse(*answer);
}

// A forum's link may take in the full stop after it, so a code is sought as in a post.
Checked checked_text(const std::string& text, const Catalogue& catalogue) {
  if (trim(text).starts_with('{')) return {.report = verify(text, catalogue.games())};
  ItemFinder finder(catalogue, {}, ItemFinder::Origin::kTypedText);
  finder.feed(text);
  finder.finish();
  auto item = finder.next();
  if (!item || finder.next()) item = Item{.text = text};
  return {.report = check_item(*item, catalogue.games()),
          .code = item->kind == Item::Kind::kCode ? printable(item->text) : ""};
}

// A season's page knows its referee's key, and asks nothing of a game that another key sealed.
json watch(const json& request, const PageStyle& style, std::optional<Timeline>& timeline) {
  // The page asks for each position that it lacks.
  constexpr std::size_t kCellsOfOutline = 30'000;
  Checked item = checked_text(request.at("text"), *style.catalogue);
  Report& report = item.report;
  if (request.contains("referee") && report.record && report.record->header.referee_key) {
    const PublicKey referee = PublicKey::parse(request["referee"].get<std::string>());
    if (referee.same_key(*report.record->header.referee_key))
      apply_policy(report, {.referee = referee});
  }
  item.rarity = rarity_of(report, *style.catalogue);
  timeline.reset();
  try {
    if (report.record)
      timeline.emplace(*report.record, style.catalogue->rules_of(report.record->header),
                       report.move);
    return replay_data(item, timeline && timeline->has_start() ? &*timeline : nullptr, style,
                       kCellsOfOutline);
  } catch (const script::RulesFailed& failure) {
    // A view that fails changes no verdict.
    json data = replay_data(item, nullptr, style);
    data["problem"] = style.say(failure.message);
    return data;
  }
}

json rules_data(Catalogue& catalogue, std::string_view bytes, const Voice& voice) {
  if (module_engine == nullptr) throw Mistake(msg("this program takes no rules in JavaScript"));
  const Rules& rules = load_rules(catalogue, module_engine(), bytes);
  json data{{"name", rules.name},
            {"digest", digest_in_id(rules.id())},
            {"title", voice.say(catalogue.entry_for(rules).title)}};
  for (std::size_t move = 0; move < rules.moves.size(); ++move)
    data["moves"].push_back(rules.moves[move]);
  if (rules.ticks_per_second > 0) data["ticksPerSecond"] = rules.ticks_per_second;
  return data;
}

json review(const json& request, const PageStyle& style) {
  const Report report = checked_text(request.at("text"), *style.catalogue).report;
  if (!report.record) throw Mistake(message_of(report));
  const auto look = style.look_of(report.record->header);
  Timeline timeline(*report.record, look->rules(), report.move);
  return review_data(review_of(timeline, *look), style);
}

// Takes the first of the wishes that it has, and lists what a person can switch to.
json choose_language(const json& wishes, Voice& voice) {
  json data{{"wish", "en"}};
  voice = Voice();
  for (const json& wish : wishes) {
    if (auto found = voice_in(wish.get<std::string>(), voice.program())) {
      voice = std::move(*found);
      data["wish"] = wish;
      break;
    }
  }
  data["lang"] = language_of(voice);
  const auto offer = [&](const Voice& each) {
    // TRANSLATORS: The name of your language, in that language.
    data["languages"].push_back(json::array({language_of(each), each.say("English")}));
  };
  offer(Voice());
  for (const Language& language : translated_languages())
    offer(*voice_in(language.code, voice.program()));
  return data;
}

std::string translated(const json& request, const Voice& voice) {
  const std::string one = request.at("one");
  if (!request.contains("many")) return translate_text(voice, one);
  const std::string many = request.at("many");
  return voice.say(Message(one.c_str(), many.c_str(), request.at("count"), {}));
}

// With `bytes`, of that file; without, of a new key. `lock` is the passphrase of the answer's file.
json key_data(const json& request, std::string_view bytes) {
  const std::string file = to_utf8(bytes);
  const bool is_new = request.value("new", false);
  if (!is_new && SecretKey::needs_passphrase(file) && !request.contains("passphrase"))
    return {{"locked", true}};
  const SecretKey key =
      is_new ? SecretKey::generate() : SecretKey::parse(file, request.value("passphrase", ""));
  const std::string lock = request.value("lock", "");
  return {{"secret", secret_key_file(
                         key, lock.empty() ? std::nullopt : std::optional<std::string_view>(lock),
                         request.value("light", false) ? LockCost::kPhones : LockCost::kMinisigns)},
          {"public", key.public_key().text()},
          {"publicFile", key.public_key().file_text()}};
}

}  // namespace

std::string json_text(const json& value) {
  return value.dump(-1, ' ', false, json::error_handler_t::replace);
}

Context::Context()
    : catalogue_(own_catalogue != nullptr ? own_catalogue()
                                          : Catalogue(builtin_games(), builtin_entries())),
      table_(std::make_unique<LocalTable>(PageStyle{&catalogue_, &voice_, as_given})),
      match_(std::make_unique<Match>(catalogue_, voice_)) {}

Context::~Context() = default;

std::string Context::answer(std::string_view request, std::string_view bytes) {
  Message problem;
  try {
    // A request is flat, and copying one that is nested without end would overflow the stack.
    const auto limit_depth = [](int depth, json::parse_event_t /*event*/, const json& /*value*/) {
      if (depth > 16) throw Mistake(msg("a request is a JSON object with the field \"ask\""));
      return true;
    };
    return dispatch(json::parse(request, limit_depth), bytes);
  } catch (const std::bad_alloc&) {
    problem = msg("there is not enough memory for that");
  } catch (const std::exception& error) {
    problem = message_of(error);
  }
  reading_.reset();
  return json_text({{"error", printable(voice_.say(problem))}});
}

std::string Context::dispatch(const json& request, std::string_view bytes) {
  const std::string ask = request.is_object() ? Fields(request).text("ask").value_or("") : "";
  if (ask.empty()) throw Mistake(msg("a request is a JSON object with the field \"ask\""));
  if (!streamed_ask_.empty() && ask != streamed_ask_)
    throw Mistake(
        msg("the last piece of the file for {ask} has not come", in_quotes(streamed_ask_)));
  if (ask == "verify" || ask == "rank" || ask == "audit") return check_file(ask, request, bytes);

  const PageStyle style{&catalogue_, &voice_, as_given};
  if (ask == "command" && command != nullptr) {
    reading_ = command(request, style);
  } else if (ask == "check") {
    reading_ = page_check(request, style);
  } else if (ask == "log-games") {
    reading_ = log_list(request, style);
  } else if (ask == "season" || (season_ && ask.starts_with("season-"))) {
    if (ask == "season") season_ = std::make_unique<SeasonCheck>(request, style);
    return season_->answer(ask, request, bytes);
  } else if (!reading_ || (ask != "feed" && ask != "close")) {
    return json_text(answer_at_once(ask, request, bytes));
  }
  return go_on_reading(ask, request, bytes);
}

std::string Context::check_file(const std::string& ask, const json& request,
                                std::string_view bytes) {
  Fields fields(request);
  fields.take("ask");
  const bool has_more = fields.flag("more");
  if (std::exchange(streamed_ask_, has_more ? ask : "").empty()) {
    reading_ = public_check(ask, fields, !has_more, {&catalogue_, &voice_});
  } else if (!reading_) {
    // As a new check, the rest would be held to none of the first piece's requirements.
    throw Mistake(msg("an earlier piece of this file was refused; begin again after its last"));
  } else {
    fields.refuse_others();
  }
  for (Intake& intake = reading_->intake(); intake.next() != nullptr; intake.close()) {
    const bool wants_more = intake.feed(bytes);
    if (has_more) return json_text({{"wants_more", wants_more}});
  }
  return std::exchange(reading_, nullptr)->result();
}

// Each answer has one of `read`, the path of the file to feed next; `wantsMore`; and `done`.
std::string Context::go_on_reading(const std::string& ask, const json& request,
                                   std::string_view bytes) {
  std::string state;
  try {
    Intake& intake = reading_->intake();
    if (ask == "close")
      request.contains("problem") ? intake.fail(problem_in(request["problem"])) : intake.close();
    if (ask == "feed") {
      state = intake.feed(bytes) ? R"("wantsMore":true)" : R"("wantsMore":false)";
    } else if (const Source* wanted = intake.next()) {
      state = R"("read":)" + json_text(wanted->path);
    }
  } catch (const std::exception& error) {
    if (!reading_->takes(error)) throw;
  }
  const std::string output = json_text(reading_->take_output());
  if (state.empty()) state = R"("done":)" + std::exchange(reading_, nullptr)->result();
  return cat('{', state, R"(,"output":)", output, '}');
}

json Context::answer_at_once(const std::string& ask, const json& request, std::string_view bytes) {
  const auto key = [&] { return SecretKey::parse(request.at("key").get<std::string>()); };
  const PageStyle style{&catalogue_, &voice_, as_given};

  if (ask == "language") return choose_language(request.at("wishes"), voice_);
  if (ask == "translate") return {{"text", translated(request, voice_)}};
  if (ask == "file-problem") return {{"text", style.say(problem_in(request))}};
  if (ask == "rules") return rules_data(catalogue_, bytes, voice_);
  if (ask == "watch") return watch(request, style, watched_);
  if (ask == "position" && watched_)
    return position_after(
        *watched_, *style.look_of(watched_->record().header),
        std::min(request.at("move").get<std::size_t>(), watched_->moves().size()));
  if (ask == "review") return review(request, style);
  if (ask == "daily") return {{"phrase", daily_phrase(request.at("time"))}};
  if (ask == "games") return {{"games", games_data(catalogue_, voice_)}};
  if (ask == "key") return key_data(request, bytes);
  if (ask == "begin" || ask == "play" || ask == "view" || ask == "finish")
    return match_->answer(ask, request);
  if (ask.starts_with("table-")) return table_->answer(ask, request);
  if (ask == "my-games") return my_games_data(request.at("files"), catalogue_, voice_);
  if (ask == "fingerprints") return {{"lines", builtin_fingerprints()}};
  if (ask == "link-key") return link_key_data(request);
  if (ask == "desk") return desk_data(request);
  if (ask == "claim") return {{"body", claim_body(request, key())}};
  if (ask == "seat") seat_ = std::make_unique<SeasonSeat>(request, style);
  if (seat_ && (ask == "seat" || ask.starts_with("seat-"))) return seat_->answer(ask, request);
  throw Mistake(msg("there is no request {ask}; docs/embedding.md lists them", in_quotes(ask)));
}

}  // namespace playproof::api
