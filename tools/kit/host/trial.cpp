#include "tools/kit/host/trial.hpp"

#include "engine/core/bots.hpp"
#include "engine/core/words.hpp"
#include "libverify/crypto/crypto.hpp"
#include "libverify/record/shape.hpp"

namespace playproof {

Trial::Trial(const Rules& rules, std::string phrase, const std::vector<std::string>& rivals,
             std::size_t seat)
    : rules_(&rules), header_(blank_header(rules)), seat_(seat) {
  header_.deal = SharedDeal{std::move(phrase)};
  if (rules.certified) header_.options = rules.certified->options;
  for (const std::string& bot : rivals)
    header_.seats.push_back({"Rival", bot.empty() ? Seat::Kind::kGuest : Seat::Kind::kBot, bot});
  header_.seats.insert(header_.seats.begin() + static_cast<std::ptrdiff_t>(seat), {"Your bot"});
}

Trial Trial::varied(const Rules& rules, std::size_t game) {
  const std::vector<Bot> bots = quick_bots(rules);
  const std::size_t seats = rules.max_seats - game % (rules.max_seats - rules.min_seats + 1);
  return {rules, cat("bot check ", game + 1),
          std::vector(seats - 1, bots.empty() ? std::string() : bots[game % bots.size()].name),
          game % seats};
}

Trial Trial::drawn(const Rules& rules, std::string_view seed, std::uint64_t game) {
  const Digest drawing = Hasher("trial").add(bytes_of(cat(game, ' ', seed))).digest();
  const std::vector<Bot> bots = rules.certified ? std::vector<Bot>() : quick_bots(rules);
  const std::vector<std::string> rivals =
      rules.certified
          ? rules.certified->bots
          : std::vector(rules.max_seats - 1, bots.empty() ? std::string() : bots.back().name);
  // Drawn and not rotated, so that every game is a sample of the same thing.
  const std::size_t seat = Random(drawing, Random::Purpose::kTurnOrder, 0).below(rivals.size() + 1);
  return {rules, to_hex(drawing), rivals, seat};
}

Trial Trial::before(const Manifest& event, const Rules& rules) {
  Trial trial(rules, "trial", std::vector(event.table - 1, event.stand_in), 0);
  trial.header_.options = event.options;
  return trial;
}

Trial::Result Trial::play(Match match, Chooser& tried) const {
  BotChooser guest(random_bot(), Random(match.seed(), Random::Purpose::kBot, kMaxSeats));
  std::vector<Chooser*> choosers;
  choosers.reserve(header_.seats.size());
  for (const Seat& seat : header_.seats) choosers.push_back(seat.bot.empty() ? &guest : nullptr);
  choosers[seat_] = &tried;
  MatchHost host(std::move(match));
  auto forfeit = drive(host, choosers);
  const bool won = !forfeit && host.match().game().won(seat_);
  return {won, std::move(forfeit)};
}

Trial::Result Trial::play(Chooser& tried) const {
  return play(Match(*rules_, header_), tried);
}

Trial::Result Trial::play(const Bot& tried, std::size_t side) const {
  Match match(*rules_, header_);
  // The streams below this one are the seats' and the guests'.
  const auto stream = static_cast<std::uint32_t>(kMaxSeats + 1 + side);
  BotChooser chooser(tried, Random(match.seed(), Random::Purpose::kBot, stream));
  return play(std::move(match), chooser);
}

}  // namespace playproof
