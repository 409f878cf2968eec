#include "tools/kit/report/forum.hpp"

#include "common/text.hpp"
#include "tools/kit/report/verdict_words.hpp"

namespace playproof {
namespace {

// A forum's font does not line columns up, so each row is a sentence.
std::string forum_row(const std::vector<std::string>& titles, const std::vector<std::string>& cells,
                      const Voice& voice) {
  // Where the moderator found a game says nothing to a reader, and its code says all.
  const std::string left_out = voice.say("found at");
  std::vector<std::string> more;
  for (std::size_t column = 3; column < cells.size(); ++column) {
    if (!cells[column].empty() && titles[column] != left_out)
      more.emplace_back(trim(cat(titles[column], ' ', cells[column])));
  }
  return cat(cells[0], cells[0] == "-" ? " " : ". ", cells[1], ": ", cells[2], " (",
             join(more, "; "), ')');
}

}  // namespace

std::string forum_text(const Document& document, const Voice& voice) {
  std::string text;
  const auto add = [&](const Message& words) {
    if (words) text += printable(voice.say(words)) + '\n';
  };
  if (const auto& panel = document.panel) {
    add(panel->subject);
    const Message word = verdict_words(panel->verdict);
    add(list_of(
        {panel->verdict == Verdict::kValid ? word
                                           : msg("{finding} ({reason})", word, panel->reason),
         panel->headline},
        ": "));
    text += '\n';
  }
  bool has_table = false;
  for (const Listing& listing : document.listings) {
    if (listing.role != Listing::Role::kMain) continue;
    has_table = true;
    add(listing.title);
    add(listing.banner);
    for (std::size_t row = 1; row < listing.cells.size(); ++row) {
      add(verbatim(forum_row(listing.cells[0], listing.cells[row], voice)));
      if (row <= listing.extras.size()) add(verbatim(listing.extras[row - 1].game.code));
    }
    add(list_of(listing.notes, " "));
    text += '\n';
  }
  return has_table ? std::string(trim(text)) : "";
}

}  // namespace playproof
