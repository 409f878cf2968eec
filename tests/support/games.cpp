#include "tests/support/games.hpp"

#include "common/text.hpp"
#include "engine/core/bots.hpp"
#include "libverify/code/code.hpp"
#include "libverify/record/canonical.hpp"

namespace playproof::test {

Seed seed_of(std::uint64_t number) {
  Seed seed{};
  for (std::size_t byte = 0; byte < 8; ++byte)
    seed[byte] = static_cast<std::uint8_t>(number >> (8 * byte));
  return seed;
}

Nonce nonce_of(std::uint64_t number) {
  return first_bytes<8>(seed_of(number));
}

SecretKey key_of(std::uint64_t number) {
  return SecretKey::from_seed(seed_of(number));
}

const Rules& rules(std::string_view name) {
  return *builtin_games().find(name);
}

Move move_named(std::string_view name, std::string_view rules_name) {
  return rules(rules_name).moves.find(name).value();
}

Bot usual_bot(const Rules& rules) {
  return quick_bots(rules).back();
}

void play_out(Match& match) {
  const Bot bot = usual_bot(match.rules());
  while (!match.game().over()) {
    if (match.bot_to_move()) {
      match.play_bot();
    } else {
      ASSERT_TRUE(match.play(match.ask(bot)));
    }
  }
}

Record sealed(Record record, const SecretKey& key) {
  seal(record, key);
  return record;
}

Record play_and_seal(const Header& header, const SecretKey& key) {
  Match match(rules(header.rules), header);
  play_out(match);
  return sealed(match.finish(kNoon), key);
}

Header certified(std::uint64_t number, const SecretKey& key, std::string_view rules_name,
                 std::string_view name) {
  Header header = certified_header(rules(rules_name), name, key.public_key());
  deal_keyed(header, nonce_of(number));
  return header;
}

Record certified_game(bool won, const SecretKey& key, std::uint64_t number,
                      std::string_view rules_name, std::string_view name) {
  for (;; ++number) {
    Match match(rules(rules_name), certified(number, key, rules_name, name));
    play_out(match);
    if (match.game().won(0) == won) return sealed(match.finish(kNoon), key);
  }
}

Header listed(std::string_view rules_name, std::size_t seats, const std::vector<std::string>& tops,
              const Options& options) {
  const Rules& game = rules(rules_name);
  Header header{.rules = game.name, .options = options, .deal = SharedDeal{"any"}};
  for (std::size_t seat = 0; seat < seats; ++seat) header.seats.push_back({cat('P', seat + 1)});
  const Table start = Match(game, header).game().table(Table::kAllSeeing);
  std::vector<Card> pack;
  auto places = start.seats;
  places.push_back(start.shared);
  for (const auto& zones : places) {
    for (const Zone& zone : zones) pack.insert(pack.end(), zone.cards.begin(), zone.cards.end());
  }
  std::ranges::sort(pack);

  ListedDeal deal;
  for (const std::string& top : tops) {
    std::vector<Card> rest = pack;
    std::vector<Card>& deck = deal.decks.emplace_back();
    for (const std::string_view name : split(top, ' ')) {
      if (name.empty()) continue;
      deck.push_back(static_cast<Card>(game.cards.find(name).value()));
      const auto copy = std::ranges::find(rest, deck.back());
      if (copy == rest.end()) throw std::logic_error(cat("too many of ", name));
      rest.erase(copy);
    }
    deck.insert(deck.end(), rest.begin(), rest.end());
  }
  header.deal = deal;
  return header;
}

void play_moves(Match& match, std::string_view moves) {
  for (const std::string_view name : split(moves, ' ')) {
    ASSERT_TRUE(match.play(move_named(name, match.rules().name))) << name;
  }
}

Report check(const Record& record, const Policy& policy) {
  return verify(file_of(record), builtin_games(), policy);
}

std::string file_of(const Record& record) {
  return replay_file(record, rules(record.header.rules));
}

std::string code_of(const Record& record) {
  return certify(record, builtin_games()).code;
}

std::string forge_code(Record record) {
  Match match(rules(record.header.rules), record.header, record.ending->secret);
  std::vector<Move> own;
  for (const Move move : record.moves) {
    if (!match.bot_to_move()) own.push_back(move);
    match.play(move);
  }
  record.moves = own;
  return write_code(
      {match.rules().code_word, claim_text(record.ending->scores[0]), encode(record)});
}

std::string verdict_of(const Report& report) {
  return cat(to_string(report.verdict), ' ', report.reason);
}

}  // namespace playproof::test
