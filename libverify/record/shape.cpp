#include "libverify/record/shape.hpp"

#include "common/cat.hpp"
#include "common/text.hpp"
#include "engine/core/bots.hpp"
#include "engine/core/words.hpp"
#include "libverify/record/canonical.hpp"
#include "libverify/record/limits.hpp"
#include "libverify/record/names.hpp"
#include "libverify/record/stand_ins.hpp"

namespace playproof {
namespace {

Message options_problem(const Rules& rules, const Options& options, std::size_t seats) {
  if (rules.check_options) return rules.check_options(options, seats);
  if (options.empty()) return {};
  return msg("there is no option {name}", in_quotes(options.begin()->first));
}

// It takes the words and not a Message, which every game of an audit would have to build.
void demand(bool holds, Pattern<0> otherwise) {
  if (!holds) throw BadData(reason::kMalformed, msg(otherwise));
}

void check_deal(const Header& header, const Rules& rules) {
  const auto* committed = std::get_if<CommittedDeal>(&header.deal);
  demand((committed != nullptr) == header.referee_key.has_value(),
         "a committed deal and a referee's key go together");
  if (committed != nullptr) {
    demand(committed->slot >= 1 && committed->slot <= kMaxSlot, "slots are numbered from 1");
    demand(header.player_key || committed->nonce == Nonce{}, "only a player adds a nonce");
  } else if (const auto* listed = std::get_if<ListedDeal>(&header.deal)) {
    demand(!header.shuffle_order || header.certified,
           "with listed decks the turn order is as listed, not shuffled");
    for (const auto& deck : listed->decks) {
      demand(std::ranges::all_of(deck, [&](Card card) { return card < rules.cards.size(); }),
             "a deck holds a card that the game does not have");
    }
  } else if (const auto* shared = std::get_if<SharedDeal>(&header.deal)) {
    check_name(shared->phrase, msg("the deal's phrase"));
  } else {
    demand(header.player_key.has_value(), "a keyed deal needs the player's key");
  }
}

void check_ending(const Record& record) {
  const Ending& ending = *record.ending;
  const bool finished = ending.kind == Ending::Kind::kFinished;
  demand(ending.scores.size() == record.header.seats.size(),
         "the result must list one score for each seat");
  demand(finished ? ending.seat == 0 && ending.cause.empty()
                  : ending.seat < record.header.seats.size() && is_word(ending.cause),
         "a game that was cut short, and no other, names a seat and a cause");
  demand(ending.secret.has_value() == record.header.referee_key.has_value(),
         "the ending of a committed deal, and no other, opens a secret");
  demand(ending.kind != Ending::Kind::kVoided || record.header.referee_key,
         "only a referee can void a game");
  demand(record.header.timed ? (ending.has_result() || ending.kind == Ending::Kind::kVoided) &&
                                   ending.elapsed_ms <= UINT32_MAX
                             : ending.kind != Ending::Kind::kCut && ending.elapsed_ms == 0,
         "a timed run, and no other game, has a time taken, and is cut if it is not finished or "
         "voided");
  demand(ending.time || !record.seal, "a signed ending needs its time");
  demand(!ending.time || (*ending.time >= 0 && *ending.time <= kLastTime),
         "the time is out of range");
}

// Otherwise a signer could weaken a rival, and a referee finish a player's game.
void check_stand_ins(const Record& record, const Rules& rules) {
  const Header& header = record.header;
  std::size_t earliest = 0;
  for (const StandIn& stand_in : record.stand_ins) {
    demand(header.version >= 2 && header.referee_key && !header.player_key &&
               stand_in.seat < header.seats.size() &&
               header.seats[stand_in.seat].kind == Seat::Kind::kGuest,
           "only a program in a tournament can have a stand-in");
    demand(stand_in_for(record.stand_ins, stand_in.seat) == &stand_in &&
               stand_in.after_moves >= earliest && stand_in.after_moves < record.moves.size() &&
               is_word(stand_in.cause),
           "stand-ins are listed in order, each with a seat of its own, a move and a cause");
    demand(record.ending && record.ending->kind == Ending::Kind::kFinished,
           "a game with a stand-in is played to its end");
    check_bot(rules, stand_in.bot);
    earliest = stand_in.after_moves + 1;
  }
}

Message rules_file_words(std::string_view id) {
  return msg("the .js file of {name} whose digest begins with {digest}", in_quotes(name_in_id(id)),
             printable(digest_in_id(id).substr(0, kShownDigest)));
}

}  // namespace

std::size_t most_moves(const Rules& rules) {
  return rules.ticks_per_second > 0 ? limits::kTicks : limits::kMoves;
}

Header blank_header(const Rules& rules) {
  return {.rules = rules.id(), .version = rules.packed ? 2U : 1U, .packed = rules.packed};
}

const Rules& find_rules(const Registry& games, std::string_view name) {
  if (const Rules* rules = games.find(name)) return *rules;
  const auto namesake = std::ranges::find(games.all(), name_in_id(name), &Rules::name);
  if (namesake != games.all().end() && !(namesake->pin.empty() && digest_in_id(name).empty())) {
    throw BadData(reason::kOtherRules,
                  digest_in_id(name).empty()
                      ? msg("it was played under rules called {name} that are built into a "
                            "program, and not under your file; check it with that program",
                            in_quotes(name))
                      : msg("it was played under other rules of the same name; ask the game's "
                            "author for {file}",
                            rules_file_words(name)));
  }
  if (!digest_in_id(name).empty()) {
    throw BadData(reason::kUnknownRules,
                  msg("its game is not built in; ask the game's author for {file}, and give it "
                      "with --rules or drop it on the page",
                      rules_file_words(name)));
  }
  throw BadData(
      reason::kUnknownRules,
      msg("it uses the rules {rules}, and this program knows only {known}; check the spelling or "
          "get a newer release",
          in_quotes(name), join(games.all(), ", ", [](const Rules& rules) { return rules.name; })));
}

bool lacks_rules(std::string_view reason) {
  return reason == reason::kUnknownRules.word || reason == reason::kOtherRules.word;
}

Message lacking_rules_words() {
  return msg("Proves nothing either way. Only the rules that it was played under can check it.");
}

Header locked_header(const Rules& rules, const std::string& player_name, const PublicKey& key) {
  if (!rules.certified)
    throw BadData(reason::kMalformed, msg("{rules} has no certified set-up", rules.name));
  Header header = blank_header(rules);
  header.options = rules.certified->options;
  header.certified = true;
  header.shuffle_order = rules.certified->shuffle_order;
  header.player_key = key;
  header.seats.push_back({player_name, Seat::Kind::kPlayer, {}});
  for (const std::string& bot : rules.certified->bots) {
    header.seats.push_back({default_bot_name(header.seats.size()), Seat::Kind::kBot, bot});
  }
  return header;
}

void check_setup(const Rules& rules, const Options& options, std::size_t seats) {
  if (seats < rules.min_seats || seats > rules.max_seats) {
    throw BadData(reason::kMalformed,
                  rules.min_seats < rules.max_seats
                      ? msg("{rules} is for {least} to {most} seats, not {seats}", rules.name,
                            rules.min_seats, rules.max_seats, seats)
                      : plural("{rules} is for {count} seat, not {seats}",
                               "{rules} is for {count} seats, not {seats}", rules.max_seats,
                               rules.name, seats));
  }
  demand(options.size() <= limits::kOptions, "there are too many options");
  for (const auto& [name, value] : options) {
    const auto* word = std::get_if<std::string>(&value);
    demand(is_word(name) && (word == nullptr || is_word(*word)),
           "an option's name and text are 1 to 32 of a-z, 0-9, - and _");
  }
  if (const Message problem = options_problem(rules, options, seats)) {
    throw BadData(reason::kMalformed, msg("in {rules}, {problem}", rules.name, problem));
  }
}

void check_bot(const Rules& rules, std::string_view bot) {
  if (rules.find_bot(bot) != nullptr) return;
  if (rules.bots.empty()) {
    throw BadData(reason::kUnknownBot, msg("{rules} has no bot {bot}, nor any other built-in bot",
                                           rules.name, in_quotes(bot)));
  }
  throw BadData(
      reason::kUnknownBot,
      msg("{rules} has no bot {bot} in this release, only {known}", rules.name, in_quotes(bot),
          join(rules.bots, ", ", [](const Bot& known) { return known.name; })));
}

std::string_view costly_bot_in(const Record& record, const Rules& rules) {
  for (const Seat& seat : record.header.seats) {
    if (is_costly_bot(rules, seat.bot)) return seat.bot;
  }
  for (const StandIn& stand_in : record.stand_ins) {
    if (is_costly_bot(rules, stand_in.bot)) return stand_in.bot;
  }
  return {};
}

void check_header(const Header& header, const Rules& rules) {
  demand(header.rules == rules.id() && header.packed == rules.packed,
         "the header names other rules");
  demand(header.version == 2 ? header.referee_key || rules.packed
                             : header.version == 1 && !rules.packed,
         "a record is in format 1, or in format 2 if its event or its rules say so");
  demand(header.timed == (rules.ticks_per_second > 0 && header.referee_key && header.player_key),
         "a refereed player's real-time game, and no other, is timed");
  check_setup(rules, header.options, header.seats.size());
  std::size_t players = 0;
  const Message subject = msg("a seat's name");
  for (const Seat& seat : header.seats) {
    check_name(seat.name, subject);
    if (seat.kind == Seat::Kind::kBot) check_bot(rules, seat.bot);
    demand(seat.kind == Seat::Kind::kBot || seat.bot.empty(), "only a bot's seat names a bot");
    players += seat.kind == Seat::Kind::kPlayer ? 1 : 0;
  }
  demand(players == 0 || header.player_key, "a player's seat needs the player's key");
  demand(!header.referee_key || !header.player_key || players == 1,
         "a refereed player has exactly one seat");
  check_deal(header, rules);
}

void check_body(const Record& record, const Rules& rules) {
  const Header& header = record.header;
  if (record.moves.size() > most_moves(rules)) {
    throw BadData(reason::kPastLimit, msg("it has more than {limit} moves", most_moves(rules)));
  }
  demand(std::ranges::all_of(record.moves, [&](Move move) { return move < rules.moves.size(); }),
         "it holds a move that the game does not have");
  demand(!record.seal || sealing_key(header), "it has a signature but no key");
  demand(!record.move_signature || (header.player_key && header.referee_key),
         "only a refereed player signs moves");
  if (record.ending) check_ending(record);
  check_stand_ins(record, rules);
  demand(record.ending || !header.referee_key || record.moves.empty(),
         "moves on a committed deal cannot be checked without the ending that opens it");
}

}  // namespace playproof
