#include "tools/kit/report/copies.hpp"

#include "common/text.hpp"
#include "libverify/crypto/crypto.hpp"
#include "libverify/record/canonical.hpp"
#include "libverify/record/deal.hpp"

namespace playproof {
namespace {

constexpr std::size_t kMostNamed = 3;

Copies::Tag tag_of_record(const Report& report) {
  const Record& record = *report.record;
  Hasher tag("listing");
  tag.add(seal_digest(record)).add(record.seal.value_or(Signature{}));
  return first_bytes<16>(tag.digest());
}

Copies::Tag tag_of_signer(const Header& header) {
  const auto& key = header.player_key ? header.player_key : header.referee_key;
  return key ? first_bytes<16>(key->bytes) : Copies::Tag{};
}

}  // namespace

std::string Copies::source_of(const Place& place) const {
  return Item{.file = files_[place.file], .line = place.line}.source();
}

// Returns how often that record was seen before.
std::size_t Copies::note(Repeated& game, const First& seen) {
  Version& version = game.versions.try_emplace(seen.record, Version{seen.signer}).first->second;
  version.places.push_back(seen.place);
  if (version.places.size() == 1 && seen.place.valid) {
    game.valid.push_back(seen.record);
    game.several_signers =
        game.several_signers || game.versions.at(game.valid.front()).signer != seen.signer;
  }
  return version.places.size() - 1;
}

std::optional<Copies::Sighting> Copies::add(const Item& item, const Report& report) {
  // A false or unsigned item must not make an honest one look like a copy.
  if (!report.record || report.scores.empty() || report.verdict == Verdict::kInvalid) return {};
  if (files_.empty() || files_.back() != item.file) files_.push_back(item.file);
  const Place place{item.line, static_cast<std::uint32_t>(files_.size() - 1),
                    report.verdict == Verdict::kValid};
  const First here{place, tag_of_record(report), tag_of_signer(report.record->header)};
  Sighting sighting{{first_bytes<16>(game_identity(*report.record, report.seed)), here.record}};
  const auto [first, is_new] = firsts_.emplace(sighting.id.game, here);
  if (is_new) return sighting;

  Repeated& game = repeated_[sighting.id.game];
  if (game.versions.empty()) note(game, first->second);
  sighting.seen_before = note(game, here);
  if (place.valid && !first->second.place.valid) {
    first->second = here;
  } else {
    sighting.duplicate_of = source_of(first->second.place);
  }
  return sighting;
}

std::vector<std::string> Copies::places_of(const Id& id, std::size_t from,
                                           const Naming& naming) const {
  const auto game = repeated_.find(id.game);
  if (game == repeated_.end()) return {naming(source_of(firsts_.at(id.game).place))};
  std::vector<std::string> sources;
  for (const Place& place : std::span(game->second.versions.at(id.record).places).subspan(from))
    sources.push_back(naming(source_of(place)));
  return sources;
}

Message Copies::same_moves_as(const Id& id, const Naming& naming) const {
  const auto found = repeated_.find(id.game);
  if (found == repeated_.end() || found->second.versions.size() == 1) return {};
  const Repeated& game = found->second;
  const Version& own = game.versions.at(id.record);
  std::vector<std::string> others;
  const auto name = [&](const Tag& record) {
    if (record != id.record)
      others.push_back(naming(source_of(game.versions.at(record).places[0])));
    return others.size() < kMostNamed;
  };
  if (!own.places[0].valid) {
    for (auto next = game.versions.begin(); next != game.versions.end() && name(next->first);)
      ++next;
    return msg("the same deal and moves as {places}; count them once",
               some_places(others, game.versions.size() - 1));
  }
  for (auto next = game.valid.begin(); next != game.valid.end() && name(*next);) ++next;
  if (others.empty()) return {};
  const Message places = some_places(others, game.valid.size() - 1);
  return game.several_signers
             ? msg("more than one key signed this deal and these moves; see {places}. Nothing "
                   "shows "
                   "who copied whom, or that anyone did",
                   places)
             : msg("this key also signed the same deal and moves at {places}; count them once",
                   places);
}

Message some_places(const std::vector<std::string>& places, std::size_t total) {
  std::vector<Message> named;
  for (const std::string& place : places) {
    if (named.size() == kMostNamed) break;
    named.push_back(verbatim(printable(place)));
  }
  return total > named.size()
             ? msg("{places} and {number} more", list_of(named), total - named.size())
             : list_of(named);
}

}  // namespace playproof
