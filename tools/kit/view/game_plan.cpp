#include "tools/kit/view/game_plan.hpp"

#include "common/cat.hpp"
#include "common/text.hpp"
#include "libverify/record/canonical.hpp"
#include "libverify/record/names.hpp"
#include "libverify/record/shape.hpp"
#include "playproof/match.hpp"

namespace playproof {

std::vector<Seat> seats_of(const std::vector<Driver>& drivers) {
  const auto people = std::ranges::count(drivers, Driver::Kind::kPerson, &Driver::kind);
  std::vector<Seat> seats;
  for (const Driver& driver : drivers) {
    const std::size_t number = seats.size() + 1;
    Seat seat{people == 1 ? "Player" : cat("Player ", number), Seat::Kind::kPlayer, {}};
    if (driver.kind == Driver::Kind::kBot) {
      seat = {default_bot_name(seats.size()), Seat::Kind::kBot, driver.detail};
    } else if (driver.kind == Driver::Kind::kProgram) {
      seat = {cat("Program ", number), Seat::Kind::kGuest, {}};
    }
    if (!driver.name.empty()) seat.name = make_name(driver.name);
    seats.push_back(std::move(seat));
  }
  return seats;
}

Driver Driver::parse(const std::string& text, const Rules& rules) {
  const std::size_t colon = std::min(text.find(':'), text.size());
  const std::string kind = text.substr(0, colon);
  const std::string rest(trim(std::string_view(text).substr(std::min(colon + 1, text.size()))));
  if (kind == "human") return {Kind::kPerson, {}, rest};
  if (kind == "bot") {
    check_bot(rules, rest);
    return {Kind::kBot, rest, {}};
  }
  if (kind == "exec" && !rest.empty()) return {Kind::kProgram, rest, {}};
  throw Mistake(
      msg("the seat {text} is not human[:NAME], bot:NAME or exec:COMMAND", in_quotes(text)));
}

std::pair<std::string, OptionValue> parse_option(std::string_view text) {
  const std::size_t equals = text.find('=');
  const auto refuse = [&] {
    return Mistake(
        msg("--option {text} is not NAME=VALUE, where a value is a whole number, a word, or a list "
            "such as [2,3]",
            in_quotes(text)));
  };
  if (equals == std::string_view::npos) throw refuse();
  const auto whole_number = [](std::string_view digits) -> std::optional<std::int64_t> {
    const auto number = parse_score(trim(digits));
    if (!number || *number < INT64_MIN || *number > INT64_MAX) return std::nullopt;
    return static_cast<std::int64_t>(*number);
  };
  const std::string name(trim(text.substr(0, equals)));
  const std::string_view value = trim(text.substr(equals + 1));
  if (const auto number = whole_number(value)) return {name, *number};
  if (!value.starts_with('[')) return {name, std::string(value)};
  if (!value.ends_with(']')) throw refuse();
  std::vector<std::int64_t> list;
  const std::string_view items = trim(value.substr(1, value.size() - 2));
  for (const std::string_view item : split(items, ',')) {
    const auto number = whole_number(item);
    if (!number && !items.empty()) throw refuse();
    if (number) list.push_back(*number);
  }
  return {name, list};
}

std::vector<Driver> GamePlan::usual_seats(const Rules& rules) {
  std::vector<Driver> seats(1);
  if (rules.certified) {
    for (const std::string& bot : rules.certified->bots)
      seats.push_back({Driver::Kind::kBot, bot, {}});
  }
  while (seats.size() < rules.min_seats) seats.emplace_back();
  return seats;
}

Header GamePlan::header(const PublicKey& key) const {
  Header header;
  if (certify) {
    header = certified_header(*rules, seats.at(0).name.empty() ? "Player" : seats[0].name, key);
    for (const auto& [name, value] : options) {
      const auto locked = header.options.find(name);
      if (locked == header.options.end() || locked->second != value) {
        throw Mistake(
            msg("--certify locks the set-up, so the option {option} cannot be changed; leave one "
                "of them out",
                in_quotes(name)));
      }
    }
  } else {
    header = blank_header(*rules);
    header.options = options;
    header.shuffle_order = shuffle_order;
    header.player_key = key;
    header.seats = seats_of(seats);
  }
  if (phrase) {
    header.deal = SharedDeal{make_name(*phrase, msg("the phrase of --seed"))};
  } else {
    deal_keyed(header);
  }
  check_header(header, *rules);
  return header;
}

std::string daily_phrase(std::int64_t time) {
  const std::string moment = format_time(time);
  return moment.substr(0, moment.find('T'));
}

Header rematch_of(Header header) {
  if (!std::holds_alternative<SharedDeal>(header.deal)) deal_keyed(header);
  return header;
}

}  // namespace playproof
