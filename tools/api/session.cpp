#include "tools/api/session.hpp"

#include "common/text.hpp"
#include "libverify/crypto/crypto.hpp"
#include "libverify/verifier/examine.hpp"
#include "tools/api/check.hpp"
#include "tools/api/log_list.hpp"
#include "tools/api/match.hpp"
#include "tools/api/play.hpp"
#include "tools/api/season_check.hpp"
#include "tools/api/season_seat.hpp"
#include "tools/kit/host/claim.hpp"
#include "tools/kit/view/game_plan.hpp"
#include "tools/kit/view/languages.hpp"

namespace playproof::api {

using nlohmann::json;

namespace {

Check::Role role_named(std::string_view name) {
  constexpr std::array<std::string_view, 6> kRoles{"roster",  "referee", "event",
                                                   "receipt", "input",   "in-folder"};
  const auto found = std::ranges::find(kRoles, name);
  if (found == kRoles.end()) throw std::logic_error("no such role");
  return static_cast<Check::Role>(found - kRoles.begin());
}

std::optional<Judgement> damage_named(std::string_view name) {
  if (name.empty()) return std::nullopt;
  if (name == "too-large")
    return Judgement{reason::kPastLimit,
                     msg("it unpacks to more than the limit for a gzip file; unpack it first")};
  return Judgement{reason::kCutOff, msg("its gzip data is cut off, damaged, or followed by "
                                        "something else; unpack it first, or get it again")};
}

json answer_check(std::string_view ask, const json& request, std::string_view bytes, Check& check) {
  if (ask == "feed") return {{"wantsMore", check.feed(bytes)}};
  if (ask == "finish") return check.finish();
  if (ask == "open") {
    check.open(request.at("name"), role_named(request.at("role").get<std::string>()));
  } else {
    check.close(damage_named(request.value("damage", "")));
  }
  return json::object();
}

json answer_season(std::string_view ask, const json& request, std::string_view bytes,
                   SeasonCheck& check) {
  if (ask == "finish") return check.finish();
  if (ask == "open") {
    check.open(request.at("name"));
  } else if (ask == "feed") {
    check.feed(bytes);
  } else {
    check.close();
  }
  return {{"wantsMore", true}};
}

json answer_log_list(std::string_view ask, const json& request, std::string_view bytes,
                     LogList& list) {
  if (ask == "feed") return {{"wantsMore", list.feed(bytes)}};
  if (ask == "finish") return list.finish();
  if (ask == "close") list.close(damage_named(request.value("damage", "")));
  return json::object();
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

json link_key_data(const json& request) {
  const SecretKey key = link_key(invitation_in(request));
  return {{"secret", secret_key_file(key, std::nullopt)}, {"public", key.public_key().text()}};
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
json watch(const json& request, const PageStyle& style) {
  Checked item = checked_text(request.at("text"), *style.catalogue);
  Report& report = item.report;
  if (request.contains("referee") && report.record && report.record->header.referee_key) {
    const PublicKey referee = PublicKey::parse(request["referee"].get<std::string>());
    if (referee.same_key(*report.record->header.referee_key))
      apply_policy(report, {.referee = referee});
  }
  std::optional<Timeline> timeline;
  if (report.record)
    timeline.emplace(*report.record, style.catalogue->rules_of(report.record->header), report.move);
  item.rarity = rarity_of(report, *style.catalogue);
  return replay_data(item, timeline && timeline->has_start() ? &*timeline : nullptr, style);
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
                         key, lock.empty() ? std::nullopt : std::optional<std::string_view>(lock))},
          {"public", key.public_key().text()},
          {"publicFile", key.public_key().file_text()}};
}

}  // namespace

Session::Session(Catalogue catalogue, std::string (*fingerprints)())
    : catalogue_(std::move(catalogue)),
      fingerprints_(fingerprints),
      table_(std::make_unique<LocalTable>(PageStyle{&catalogue_, &voice_, as_given})),
      match_(std::make_unique<Match>(catalogue_, voice_)) {}

Session::~Session() = default;

void Session::end_reading() {
  check_.reset();
  season_.reset();
  log_list_.reset();
}

json Session::answer_reading(std::string_view ask, const json& request, std::string_view bytes) {
  if (ask == "open" || ask == "feed" || ask == "close" || ask == "finish") {
    if (season_) return answer_season(ask, request, bytes, *season_);
    if (check_) return answer_check(ask, request, bytes, *check_);
    if (log_list_) return answer_log_list(ask, request, bytes, *log_list_);
  }
  throw std::logic_error("no such request");
}

std::string Session::answer(std::string_view request_text, std::string_view bytes) {
  const auto answer_to = [&](const json& request) -> json {
    const std::string ask = request.at("ask");
    const auto key = [&] { return SecretKey::parse(request.at("key").get<std::string>()); };
    const PageStyle style{&catalogue_, &voice_, as_given};
    if (ask == "language") return choose_language(request.at("wishes"), voice_);
    if (ask == "translate") return {{"text", translated(request, voice_)}};
    if (ask == "watch") return watch(request, style);
    if (ask == "review") return review(request, style);
    if (ask == "daily") return {{"phrase", daily_phrase(request.at("time"))}};
    if (ask == "games") return {{"games", games_data(catalogue_, voice_)}};
    if (ask == "key") return key_data(request, bytes);
    if (ask.starts_with("table-")) return table_->answer(ask, request);
    if (ask == "begin" || ask == "play" || (ask == "finish" && !check_ && !season_ && !log_list_))
      return match_->answer(ask, request);
    if (ask == "my-games") return my_games_data(request.at("files"), catalogue_, voice_);
    if (ask == "fingerprints") return {{"lines", fingerprints_()}};
    if (ask == "link-key") return link_key_data(request);
    if (ask == "claim") return {{"body", claim_body(request, key())}};
    if (ask == "seat") seat_ = std::make_unique<SeasonSeat>(request, style);
    if (seat_ && (ask == "seat" || ask.starts_with("seat-"))) return seat_->answer(ask, request);
    if (ask == "season" || ask == "check" || ask == "log-games") end_reading();
    if (ask == "season") {
      season_ = std::make_unique<SeasonCheck>(request, style);
    } else if (ask == "check") {
      check_ = std::make_unique<Check>(catalogue_, voice_, request.at("requirements"));
    } else if (ask == "log-games") {
      log_list_ = std::make_unique<LogList>(request, style);
    } else {
      return answer_reading(ask, request, bytes);
    }
    return json::object();
  };
  json result;
  try {
    result = answer_to(json::parse(request_text));
  } catch (const std::bad_alloc&) {
    end_reading();
    result = {{"error", voice_.say("there is not enough memory for that in this browser")}};
  } catch (const std::exception& error) {
    result = {{"error", printable(voice_.say(message_of(error)))}};
  }
  return result.dump(-1, ' ', false, json::error_handler_t::replace);
}

}  // namespace playproof::api
