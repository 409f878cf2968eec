#include "playproof/match.hpp"

#include "common/cat.hpp"
#include "libverify/record/canonical.hpp"
#include "libverify/record/deal.hpp"
#include "libverify/record/limits.hpp"
#include "libverify/record/names.hpp"
#include "libverify/record/shape.hpp"

namespace playproof {

Header certified_header(const Rules& rules, std::string_view player_name, const PublicKey& key) {
  Header header = locked_header(rules, make_name(player_name), key);
  deal_keyed(header);
  return header;
}

void deal_keyed(Header& header, std::optional<Nonce> nonce) {
  header.deal = KeyedDeal{nonce ? *nonce : random_bytes<Nonce>(), {}};
  std::get<KeyedDeal>(header.deal).seed_check = seed_check(derive_seed(header, {}));
}

Match::Match(const Rules& rules, Header header, std::optional<SlotSecret> secret)
    : rules_(&rules), secret_(secret) {
  check_header(header, rules);
  seed_ = derive_seed(header, secret);
  const std::size_t seats = header.seats.size();
  bots_.reserve(seats);
  streams_.reserve(seats);
  for (std::uint32_t seat = 0; seat < seats; ++seat) {
    bots_.push_back(rules.find_bot(header.seats[seat].bot));
    streams_.emplace_back(seed_, Random::Purpose::kBot, seat);
  }
  game_ = dealt_game(rules, header, seed_);
  record_.header = std::move(header);
  record_.moves.reserve(256);
}

std::vector<Score> Match::scores() const {
  std::vector<Score> scores(bots_.size());
  for (std::size_t seat = 0; seat < scores.size(); ++seat) scores[seat] = game_->score(seat);
  return scores;
}

std::vector<std::size_t> Match::winners() const {
  std::vector<std::size_t> seats;
  for (std::size_t seat = 0; game_->over() && seat < bots_.size(); ++seat) {
    if (game_->won(seat)) seats.push_back(seat);
  }
  return seats;
}

bool Match::play(Move move) {
  if (game_->over() || move >= rules_->moves.size()) return false;
  if (record_.moves.size() >= limits::kMoves && record_.moves.size() >= most_moves(*rules_)) {
    throw BadData(reason::kPastLimit,
                  msg("the game is not over after {limit} moves, and a record holds no more",
                      most_moves(*rules_)));
  }
  if (!game_->play(move)) return false;
  record_.moves.push_back(move);
  return true;
}

Move Match::ask(const Bot& bot) {
  return bot.choose(game_->view(), streams_[game_->turn()]);
}

Move Match::play_bot() {
  if (!bot_to_move()) throw std::logic_error("no bot is to move");
  const Bot& bot = *bots_[game_->turn()];
  const Move move = ask(bot);
  if (!play(move)) throw std::logic_error(cat("the bot ", bot.name, " made an illegal move"));
  return move;
}

void Match::play_bots() {
  while (bot_to_move()) play_bot();
}

Record Match::finish(std::int64_t time) const {
  if (!game_->over()) throw std::logic_error("the game is not over");
  Record record = record_;
  record.ending = Ending{Ending::Kind::kFinished, 0, {}, time, secret_, scores()};
  return record;
}

Record Match::stop(Ending::Kind kind, std::string cause, std::int64_t time) const {
  if (game_->over()) throw std::logic_error("the game is over already");
  Record record = record_;
  record.ending = Ending{kind, game_->turn(), std::move(cause), time, secret_, scores()};
  return record;
}

}  // namespace playproof
