// What the audits of several logs say together. It keeps a few lines of text for each log.
#pragma once

#include <map>
#include <tuple>

#include "tools/kit/report/document.hpp"
#include "tools/kit/report/tally.hpp"

namespace playproof {

class AuditBatch {
 public:
  // Gives a remark if an earlier log is of the same event, or of one with the same name and key.
  Message add(const AuditedLog& log);
  void add_unread(std::string source, Message why);

  const Tally& tally() const { return tally_; }
  std::size_t files() const { return tally_.total() + unread_.size(); }
  // An index, what is not valid, the remarks and a count. The logs are numbered as they were added.
  Document summary(const Phrasing& phrasing, bool with_index = true) const;

 private:
  struct Entry {
    std::string source;
    Verdict verdict;
    std::vector<std::string> reasons;  // The verdict's own comes first.
    Message why;
    std::uint64_t findings;
    std::uint64_t games;
    bool is_whole;
    std::optional<Digest> closing;
    std::vector<Message> notes;
    std::string event;
    std::string key_ends;
    Message first_place;
  };
  using Group = std::vector<std::size_t>;
  // The key, the event's name, and its season's name and its position there.
  using Billing = std::tuple<KeyBytes, std::string, std::string, std::uint64_t>;

  std::string sources_of(const Group& group, const Naming& naming) const;
  Message same_event(const Group& logs, const Naming& naming) const;
  Message same_billing(const Group& logs, const Naming& naming) const;
  Listing index(const Phrasing& phrasing) const;
  Listing problems(const Phrasing& phrasing) const;
  std::vector<Message> remarks(const Naming& naming) const;

  std::vector<Entry> entries_;
  std::vector<std::pair<std::string, Message>> unread_;
  std::map<EventId, Group> by_event_;
  std::map<Billing, Group> by_billing_;  // The first log of each event.
  Tally tally_;
};

}  // namespace playproof
