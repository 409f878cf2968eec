// The one model of a report for people. text.hpp, page_data.hpp and forum.hpp each lay it out.
#pragma once

#include "libverify/event/season_audit.hpp"
#include "tools/kit/report/game_list.hpp"
#include "tools/kit/report/intervals.hpp"

namespace playproof {

struct Field {
  // Text shows every field alike. This says where a page puts it.
  enum class Role : std::uint8_t {
    kFact,      // In view.
    kDetail,    // A tap away.
    kAside,     // After the meaning.
    kRestated,  // Nowhere, since the panel or a listing says the same.
  };
  Message label;
  Message words;
  Role role;
};

// A game as its code, or else as a replay file.
struct Spelling {
  std::string code;
  std::string file;
};

// A verdict, with what it proves.
struct Panel {
  std::vector<std::string> places;
  Verdict verdict = Verdict::kValid;
  std::string reason;
  Message headline;  // One plain sentence.
  Message subject;   // What was judged, to follow the name.
  Message message;
  Message meaning;
  std::vector<Field> fields;
  // These are a game's. The name is one that a key signed, and the score one that was recomputed.
  std::optional<std::string> name;
  std::optional<Score> score;
  bool plays = false;
  Spelling game;

  // Words that say nothing are left out.
  void add(Message label, Message words, Field::Role role);
};

struct Listing {
  enum class Role : std::uint8_t {
    kMain,  // It comes first on a page, and is what a forum gets.
    kFurther,
    kRestated,  // Text leaves it out, since the panel's fields say the same.
  };
  // What a page adds to a row.
  struct Extra {
    Spelling game;
    std::optional<Interval> interval;
    std::optional<std::size_t> log;  // The log of a batch that it leads to, from 1.
  };

  Message title;
  Cells cells;
  std::vector<Message> notes;
  Role role = Role::kFurther;
  std::size_t main_columns = 2;  // These stay on one line on a phone.
  std::uint64_t total = 0;       // Of the rows, where `cells` lacks some.
  Message banner;
  std::vector<Extra> extras;  // None, or one for each row.
};

struct Document {
  std::string title;
  std::optional<Panel> panel;
  Message summary;
  std::vector<Listing> listings;
  Message items_title;
  std::vector<Panel> items;
};

// How a report names things.
struct Phrasing {
  const Voice* voice;
  Naming naming = as_given;
  // A page calls a game by its title. Without this, it goes by the rule set that a command takes.
  const Catalogue* catalogue = nullptr;
  std::function<std::string(std::int64_t)> time;  // UTC if unset.

  Message game(const std::string& rules, const Options& options) const;
};

Panel item_panel(const Listed& listed, const Phrasing& phrasing);
Listing board_listing(const Leaderboard::Board& board, const Phrasing& phrasing);
Document audit_document(const std::string& source, const Audit& audit, const Phrasing& phrasing);
Document season_document(const std::string& source, const SeasonAudit& season,
                         const Phrasing& phrasing);

// "line 4 (game-missing): ...".
Message finding_words(const Finding& finding);

}  // namespace playproof
