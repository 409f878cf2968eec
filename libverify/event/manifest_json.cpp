#include <algorithm>

#include "common/text.hpp"
#include "libverify/event/manifest.hpp"
#include "libverify/json/record_json.hpp"
#include "libverify/record/canonical.hpp"

namespace playproof {
namespace {

std::string_view merit_key(Scoring scoring) {
  constexpr std::array<std::string_view, 3> kKeys{"half_points", "total", "best"};
  return kKeys.at(static_cast<std::size_t>(std::min(scoring, Scoring::kBest)));
}

std::string_view forfeits_key(Scoring scoring) {
  return is_refereed(scoring) ? "abandoned" : "forfeits";
}

std::uint64_t count(const std::optional<Json>& json) {
  return json ? json->integer(0, kMaxSlot) : 0;
}

std::optional<KeyBytes> key_bytes(const Fields& fields) {
  const auto key = fields.find("key");
  return key ? std::optional(key->hex<KeyBytes>()) : std::nullopt;
}

Scoring read_scoring(const Json& json) {
  for (const Scoring scoring :
       {Scoring::kPlacement, Scoring::kMean, Scoring::kBest, Scoring::kBestWin, Scoring::kWins}) {
    if (json.text() == scoring_name(scoring)) return scoring;
  }
  throw BadData(reason::kNewerFormat,
                msg("this release has no scoring {scoring}", in_quotes(json.text())));
}

// A key that the log's version may lack.
std::optional<Json> newer_field(const Fields& fields, std::string_view key, std::uint64_t version) {
  const auto value = fields.find(key);
  if (value && version < 3)
    value->refuse("{place} does not belong in a log of format {version}", version);
  return value;
}

// A key that only a season's log may have.
std::optional<Json> season_field(const Fields& fields, std::string_view key, bool in_season) {
  const auto value = fields.find(key);
  if (value && !in_season) value->refuse("{place} belongs only in the log of a season");
  return value;
}

bool is_marked(const Fields& fields, std::string_view key, bool in_season) {
  const auto mark = season_field(fields, key, in_season);
  return mark && mark->boolean();
}

// A key that only a season's log of version 3 may have.
std::optional<Json> member_field(const Fields& fields, std::string_view key,
                                 const Manifest& manifest) {
  season_field(fields, key, manifest.season.has_value());
  return newer_field(fields, key, manifest.version);
}

Membership read_membership(const Fields& fields, const Manifest& manifest) {
  const auto word = member_field(fields, "membership", manifest);
  if (!word) return Membership::kActive;
  if (word->text() == "removed") return Membership::kRemoved;
  if (word->text() != "disqualified") word->refuse("{place} must be removed or disqualified");
  return Membership::kDisqualified;
}

void write_membership(JsonObject& object, Membership membership) {
  if (membership != Membership::kActive)
    object.text("membership", membership == Membership::kRemoved ? "removed" : "disqualified");
}

// The commitment to the master secret, or the secret itself.
Digest read_master(const Fields& fields, std::string_view key, const Manifest& manifest) {
  if (manifest.has_master()) return fields[key].hex<Digest>();
  if (const auto stray = fields.find(key))
    stray->refuse("{place} does not belong in a log of format {version}", manifest.version);
  return {};
}

std::string write_season(const SeasonPlace& season) {
  JsonObject object;
  object.text("id", to_hex(season.id)).text("name", season.name).text("scoring", season.scoring());
  if (season.is_open) object.json("open", "true");
  object.number("position", season.position);
  if (season.previous) object.text("previous", to_hex(*season.previous));
  object.text("opens", format_time(season.opens)).text("closes", format_time(season.closes));
  object.json("served_client", season.served_client ? "true" : "false");
  object.json("retired", json_list(season.retired,
                                   [](const KeyBytes& key) { return json_text(to_hex(key)); }));
  return object.close();
}

SeasonPlace read_season(const Json& json) {
  const Fields fields = json.fields({"id", "name", "scoring", "position", "previous", "opens",
                                     "closes", "served_client", "retired", "open"});
  const auto previous = fields.find("previous");
  SeasonPlace season{fields["id"].hex<SeasonId>(),
                     nfc(fields["name"].text()),
                     static_cast<std::uint64_t>(fields["position"].integer(1, kMaxSeasonEvents)),
                     previous ? std::optional(previous->hex<Digest>()) : std::nullopt,
                     read_time(fields["opens"]),
                     read_time(fields["closes"]),
                     fields["served_client"].boolean()};
  season.is_open = is_marked(fields, "open", true);
  season.is_board = fields["scoring"].text() != season.scoring();
  if (fields["scoring"].text() != season.scoring()) {
    throw BadData(reason::kNewerFormat, msg("this release has no scoring {scoring}",
                                            in_quotes(fields["scoring"].text())));
  }
  for (const Json& key : fields["retired"].items()) {
    if (!season.retired.insert(key.hex<KeyBytes>()).second) key.refuse("{place} is listed twice");
  }
  return season;
}

}  // namespace

void check_log_version(const Json& json, const Manifest& manifest) {
  if (format_version(json, kNewestLogVersion) != manifest.version)
    json.refuse("{place} is not in format {version}, as its log is", manifest.version);
}

std::string write_manifest(const Manifest& manifest) {
  JsonObject object;
  object.number("playproof", manifest.version).text("type", "manifest");
  object.text("name", manifest.name);
  if (manifest.season) object.json("season", write_season(*manifest.season));
  object.text("rules", manifest.rules);
  if (!manifest.options.empty()) object.json("options", json_options(manifest.options));
  object.text("scoring", scoring_name(manifest.scoring));
  if (!manifest.refereed())
    object.text("schedule", kSchedule)
        .number("table", manifest.table)
        .number("games", manifest.games);
  if (manifest.attempts != 0) object.number("attempts", manifest.attempts);
  object.number("move_time_ms", manifest.move_time_ms);
  if (manifest.version >= 3) object.number("record_version", manifest.record_version);
  if (!manifest.stand_in.empty()) object.text("stand_in", manifest.stand_in);
  object.json("entrants", json_list(manifest.entrants, [](const Entrant& entrant) {
                JsonObject item;
                item.text("name", entrant.name);
                if (!entrant.bot.empty()) item.text("bot", entrant.bot);
                if (entrant.key) item.text("key", to_hex(*entrant.key));
                if (entrant.files) item.text("files", to_hex(*entrant.files));
                if (entrant.key_replaced) item.json("key_replaced", "true");
                write_membership(item, entrant.membership);
                if (!entrant.former_names.empty())
                  item.json("former_names", json_list(entrant.former_names, json_text));
                return item.close();
              }));
  object.text("key", manifest.key.text()).text("salt", to_hex(manifest.salt));
  if (manifest.has_master()) object.text("commitment", to_hex(manifest.commitment));
  object.text("time", format_time(manifest.time));
  return object.text("signature", to_base64(manifest.signature)).close();
}

Manifest read_manifest(const Json& json) {
  const std::uint64_t version = format_version(json, kNewestLogVersion);
  const bool in_season = version == 2 || (version > 2 && json.peek("season"));
  const Fields fields = json.fields(
      {"playproof", "type",  "name",  "season",     "rules",        "options",        "scoring",
       "schedule",  "table", "games", "attempts",   "move_time_ms", "record_version", "stand_in",
       "entrants",  "key",   "salt",  "commitment", "time",         "signature"});
  if (fields["type"].text() != "manifest") fields["type"].refuse("{place} must be \"manifest\"");
  Manifest manifest{.version = version};
  manifest.name = nfc(fields["name"].text());
  if (season_field(fields, "season", in_season) || in_season)
    manifest.season = read_season(fields["season"]);
  manifest.rules = fields["rules"].text();
  if (const auto options = fields.find("options")) manifest.options = options->options();
  manifest.scoring = read_scoring(fields["scoring"]);
  if (manifest.refereed() && fields.find("schedule"))
    json.refuse("{place} is refereed, and has a schedule");
  if (!manifest.refereed() && fields["schedule"].text() != kSchedule) {
    throw BadData(reason::kNewerFormat, msg("this release has no schedule {schedule}",
                                            in_quotes(fields["schedule"].text())));
  }
  // With 32 bits, a huge number must not wrap round to the one that was signed.
  manifest.table =
      static_cast<std::size_t>(std::min<std::uint64_t>(count(fields.find("table")), SIZE_MAX));
  manifest.games = count(fields.find("games"));
  manifest.attempts = count(fields.find("attempts"));
  manifest.move_time_ms = count(fields["move_time_ms"]);
  if (newer_field(fields, "record_version", version) || version >= 3)
    manifest.record_version = fields["record_version"].integer(1, kNewestRecordVersion);
  if (const auto bot = newer_field(fields, "stand_in", version)) manifest.stand_in = bot->text();
  for (const Json& item : fields["entrants"].items()) {
    const Fields entrant =
        item.fields({"name", "bot", "key", "files", "key_replaced", "membership", "former_names"});
    const auto bot = entrant.find("bot");
    const auto files = newer_field(entrant, "files", version);
    manifest.entrants.push_back({nfc(entrant["name"].text()), std::string(bot ? bot->text() : ""),
                                 key_bytes(entrant), is_marked(entrant, "key_replaced", in_season),
                                 files ? std::optional(files->hex<Digest>()) : std::nullopt,
                                 read_membership(entrant, manifest)});
    if (const auto names = member_field(entrant, "former_names", manifest)) {
      for (const Json& name : names->items())
        manifest.entrants.back().former_names.push_back(nfc(name.text()));
    }
  }
  manifest.key = read_public_key(fields["key"]);
  manifest.salt = fields["salt"].hex<Salt>();
  manifest.commitment = read_master(fields, "commitment", manifest);
  manifest.time = read_time(fields["time"]);
  manifest.signature = fields["signature"].base64<Signature>();
  return manifest;
}

std::string write_closing(const Closing& closing, const Manifest& manifest) {
  const Scoring scoring = manifest.scoring;
  JsonObject object;
  object.number("playproof", manifest.version).text("type", "close");
  object.number("games", closing.games);
  if (manifest.season) object.number("member_lines", closing.member_lines);
  if (closing.last) object.json("last", "true");
  object.text("hash", to_hex(closing.hash));
  if (manifest.has_master()) object.text("master", to_hex(closing.master));
  if (!closing.unused_slots.empty())
    object.json("unused_slots", cat('[', join(closing.unused_slots, ","), ']'));
  object.json("standings", json_list(closing.standings, [&](const Standing& row) {
                JsonObject item;
                item.text("name", row.name);
                if (row.key) item.text("key", to_hex(*row.key));
                if (row.merit) item.text(merit_key(scoring), format_score(*row.merit));
                item.number("games", row.games)
                    .number("wins", row.wins)
                    .number(forfeits_key(scoring), row.forfeits);
                if (row.voided != 0) item.number("voided", row.voided);
                if (row.key_replaced) item.json("key_replaced", "true");
                if (scoring == Scoring::kWins) item.text("tiebreak", format_score(row.tiebreak));
                write_membership(item, row.membership);
                return item.close();
              }));
  return object.text("time", format_time(closing.time))
      .text("signature", to_base64(closing.signature))
      .close();
}

Closing read_closing(const Json& json, const Manifest& manifest) {
  const Scoring scoring = manifest.scoring;
  const bool in_season = manifest.season.has_value();
  check_log_version(json, manifest);
  const Fields fields = json.fields({"playproof", "type", "games", "member_lines", "last", "hash",
                                     "master", "unused_slots", "standings", "time", "signature"});
  if (fields["type"].text() != "close")
    fields["type"].refuse("{place} must be \"manifest\" or \"close\"");
  Closing closing;
  closing.games = count(fields["games"]);
  closing.member_lines = count(season_field(fields, "member_lines", in_season));
  closing.last = is_marked(fields, "last", in_season);
  closing.hash = fields["hash"].hex<Digest>();
  closing.master = read_master(fields, "master", manifest);
  if (const auto unused = fields.find("unused_slots")) {
    for (const Json& slot : unused->items()) closing.unused_slots.push_back(count(slot));
  }
  for (const Json& item : fields["standings"].items()) {
    const Fields row =
        item.fields({"name", "key", merit_key(scoring), "games", "wins", forfeits_key(scoring),
                     "voided", "key_replaced", "membership", "tiebreak"});
    if (row.find("tiebreak") && scoring != Scoring::kWins)
      row["tiebreak"].refuse("{place} belongs only to the scoring wins-1");
    const auto merit = row.find(merit_key(scoring));
    closing.standings.push_back(
        {nfc(row["name"].text()), key_bytes(row), count(row["games"]), count(row["wins"]),
         count(row[forfeits_key(scoring)]), count(row.find("voided")),
         merit ? std::optional(merit->score()) : std::nullopt,
         is_marked(row, "key_replaced", in_season), read_membership(row, manifest),
         scoring == Scoring::kWins ? row["tiebreak"].score() : 0});
  }
  closing.time = read_time(fields["time"]);
  closing.signature = fields["signature"].base64<Signature>();
  return closing;
}

}  // namespace playproof
