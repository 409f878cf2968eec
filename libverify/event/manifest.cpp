#include "libverify/event/manifest.hpp"

#include <set>

#include "common/text.hpp"
#include "engine/core/bots.hpp"
#include "libverify/record/canonical.hpp"
#include "libverify/record/names.hpp"
#include "libverify/record/shape.hpp"

namespace playproof {
namespace {

void encode_key(ByteWriter& out, const std::optional<KeyBytes>& key) {
  out.number(key ? 1U : 0U);
  if (key) out.raw(*key);
}

void require(bool holds, const Message& otherwise) {
  if (!holds) throw BadData(reason::kMalformed, otherwise);
}

void check_entrants(const Manifest& manifest, const Rules& rules) {
  if (manifest.entrants.size() > kMaxEntrants) {
    throw BadData(reason::kPastLimit, msg("an event has at most {limit} entrants", kMaxEntrants));
  }
  std::set<std::string_view> names;
  std::set<KeyBytes> keys;
  for (const Entrant& entrant : manifest.entrants) {
    check_name(entrant.name, msg("an entrant's name"));
    if (!names.insert(entrant.name).second) {
      throw BadData(reason::kMalformed,
                    msg("two entrants are called {name}; rename one", in_quotes(entrant.name)));
    }
    if (!entrant.bot.empty()) check_bot(rules, entrant.bot);
    require(manifest.refereed()
                ? entrant.key && entrant.bot.empty() && keys.insert(*entrant.key).second
                : !entrant.key,
            msg("each player of a refereed event, and no other entrant, has a key of their own"));
    require(!entrant.files || (!entrant.key && entrant.bot.empty()),
            msg("only a program has files"));
  }
}

void encode_season(ByteWriter& out, const Manifest& manifest) {
  const SeasonPlace& season = *manifest.season;
  out.raw(season.id);
  out.text(season.name);
  out.text(season.scoring());
  out.number(season.position);
  encode_key(out, season.previous);
  out.number(static_cast<std::uint64_t>(season.opens));
  out.number(static_cast<std::uint64_t>(season.closes));
  out.number(season.served_client ? 1U : 0U);
  out.number(season.retired.size());
  for (const KeyBytes& key : season.retired) out.raw(key);
  for (const Entrant& entrant : manifest.entrants) out.number(entrant.key_replaced ? 1U : 0U);
  if (manifest.version < 3) return;
  for (const Entrant& member : manifest.entrants) {
    out.number(static_cast<unsigned>(member.membership));
    out.number(member.former_names.size());
    for (const std::string& name : member.former_names) out.text(name);
  }
  if (season.is_open) out.number(1U);
}

void check_season(const Manifest& manifest) {
  const SeasonPlace& season = *manifest.season;
  check_name(season.name, msg("the season's name"));
  if (season.retired.size() > kMaxRetiredKeys) {
    throw BadData(reason::kPastLimit,
                  msg("a season has at most {limit} retired keys", kMaxRetiredKeys));
  }
  require(manifest.refereed() && manifest.move_time_ms == 0,
          msg("a season's events are refereed, and have no clock"));
  require(season.previous.has_value() == (season.position > 1),
          msg("each event of a season but the first names the closing line before it"));
  require(season.is_open
              ? manifest.version >= 3 && manifest.entrants.empty() && season.retired.empty()
              : !season.is_board,
          msg("a board is open, and an open event begins with no members"));
  require(
      !season.is_open || manifest.attempts == 0,
      msg("an open season cannot limit \"attempts\", since anyone can join again; leave them out"));
  require(season.opens <= season.closes, msg("an event cannot close before it opens"));
  std::set<std::string_view> names;
  for (const Entrant& member : manifest.entrants) names.insert(member.name);
  for (const Entrant& member : manifest.entrants) {
    require(!season.retired.contains(*member.key), msg("a member's key cannot be a retired one"));
    for (const std::string& name : member.former_names) {
      check_name(name, msg("a member's name"));
      require(names.insert(name).second, msg("a name that a member has had is never given again"));
    }
  }
}

}  // namespace

std::string_view scoring_name(Scoring scoring) {
  constexpr std::array<std::string_view, 5> kNames{"placement-1", "mean-1", "best-1", "best-2",
                                                   "wins-1"};
  return kNames.at(static_cast<std::size_t>(scoring));
}

Digest Manifest::digest() const {
  ByteWriter out;
  out.text(name);
  out.text(rules);
  out.options(options);
  out.text(scoring_name(scoring));
  out.text(refereed() ? "" : kSchedule);
  for (const std::uint64_t number : {std::uint64_t{table}, games, attempts, move_time_ms})
    out.number(number);
  out.number(entrants.size());
  for (const Entrant& entrant : entrants) {
    out.text(entrant.name);
    out.text(entrant.bot);
    encode_key(out, entrant.key);
  }
  out.raw(key.id);
  out.raw(key.bytes);
  out.raw(salt);
  if (has_master()) out.raw(commitment);
  out.number(static_cast<std::uint64_t>(time));
  if (version >= 3) {
    out.number(record_version);
    out.text(stand_in);
    for (const Entrant& entrant : entrants) encode_key(out, entrant.files);
    out.number(season ? 1U : 0U);
  }
  if (season) encode_season(out, *this);
  constexpr std::array<std::string_view, 3> kLabels{"manifest", "season-manifest", "manifest-3"};
  return Hasher(kLabels.at(static_cast<std::size_t>(version - 1))).add(out.bytes()).digest();
}

Manifest Manifest::in_version(std::uint64_t older) const {
  Manifest same = *this;
  same.version = older;
  if (older >= 3) return same;
  same.record_version = 1;
  same.stand_in.clear();
  for (Entrant& entrant : same.entrants) entrant.files.reset();
  return same;
}

Digest Closing::digest(const Manifest& manifest) const {
  ByteWriter out;
  out.raw(manifest.digest());
  out.number(games);
  out.raw(hash);
  if (manifest.has_master()) out.raw(master);
  out.number(unused_slots.size());
  for (const std::uint64_t slot : unused_slots) out.number(slot);
  out.number(standings.size());
  for (const Standing& row : standings) {
    out.text(row.name);
    encode_key(out, row.key);
    for (const std::uint64_t number : {row.games, row.wins, row.forfeits, row.voided})
      out.number(number);
    out.number(row.merit ? 1U : 0U);
    if (row.merit) out.signed_number(*row.merit);
  }
  out.number(static_cast<std::uint64_t>(time));
  for (const Standing& row : standings) {
    if (manifest.scoring == Scoring::kWins) out.signed_number(row.tiebreak);
    if (manifest.season && manifest.version >= 3) out.number(static_cast<unsigned>(row.membership));
  }
  if (!manifest.season) return Hasher("close").add(out.bytes()).digest();
  out.number(member_lines);
  out.number(last ? 1U : 0U);
  for (const Standing& row : standings) out.number(row.key_replaced ? 1U : 0U);
  return Hasher("season-close").add(out.bytes()).digest();
}

void sign_manifest(Manifest& manifest, const SecretKey& key) {
  manifest.key = key.public_key();
  if (manifest.has_master())
    manifest.commitment = commit_to_master(master_secret(key, manifest.salt));
  manifest.signature = sign(key, "manifest-seal", manifest.digest());
}

void sign_closing(Closing& closing, const Manifest& manifest, const SecretKey& key) {
  closing.signature = sign(key, "close-seal", closing.digest(manifest));
}

bool signature_holds(const Manifest& manifest) {
  return check_signature(manifest.key, "manifest-seal", manifest.digest(), manifest.signature) ==
         SignatureCheck::kGood;
}

bool signature_holds(const Closing& closing, const Manifest& manifest) {
  return check_signature(manifest.key, "close-seal", closing.digest(manifest), closing.signature) ==
         SignatureCheck::kGood;
}

Digest master_secret(const SecretKey& key, const Salt& salt) {
  return derive_secret(key, "master", salt);
}

Digest commit_to_master(const Digest& master) {
  return Hasher("master-commitment").add(master).digest();
}

SlotSecret slot_secret(const Digest& master, std::uint64_t slot) {
  ByteWriter number;
  number.number(slot);
  return first_bytes<16>(Hasher("slot").add(master).add(number.bytes()).digest());
}

void check_manifest(const Manifest& manifest, const Registry& games) {
  const Rules& rules = find_rules(games, manifest.rules);
  check_name(manifest.name, msg("the event's name"));
  check_entrants(manifest, rules);
  require(!rules.packed || manifest.record_version >= 2,
          msg("a record is in format 1, or in format 2 if its event or its rules say so"));
  if (manifest.season) check_season(manifest);
  if (!manifest.stand_in.empty()) {
    check_bot(rules, manifest.stand_in);
    require(manifest.table > 1 && manifest.record_version >= 2 &&
                !is_costly_bot(rules, manifest.stand_in),
            msg("a stand-in is a quick bot, in a tournament of two seats or more"));
  }
  if (manifest.refereed()) {
    if (!rules.certified) {
      throw BadData(
          reason::kMalformed,
          msg("a referee plays only a certified set-up, which {rules} lacks", rules.name));
    }
    require(
        manifest.options == rules.certified->options,
        msg("a referee plays only a certified set-up, which fixes the options; leave them out"));
    require(manifest.table == 0 && manifest.games == 0, msg("a refereed event has no schedule"));
    require(manifest.scoring == Scoring::kBest || manifest.version >= 3,
            msg("a log of format {version} has no scoring {scoring}", manifest.version,
                scoring_name(manifest.scoring)));
    require(manifest.scoring != Scoring::kWins || manifest.attempts > 0,
            msg("ranking by wins needs \"attempts\", or whoever plays most would win"));
    require(manifest.attempts == 0 || !manifest.entrants.empty() || manifest.season,
            msg("\"attempts\" needs a \"roster\", since anyone can make more keys"));
    return;
  }
  check_setup(rules, manifest.options, manifest.table);
  require((manifest.scoring == Scoring::kMean) == (manifest.table == 1),
          msg("mean-1 is for one seat, and placement-1 for more"));
  require(manifest.games > 0 && manifest.attempts == 0,
          msg("a tournament has games, and no attempts"));
  if (manifest.entrants.size() < manifest.table) {
    throw BadData(reason::kMalformed, msg("a table of {table} needs that many entrants, and there "
                                          "are {entrants}; add some, or lower \"table\"",
                                          manifest.table, manifest.entrants.size()));
  }
}

}  // namespace playproof
