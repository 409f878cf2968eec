// What the store holds of a season besides its signed lines: the invitations, and the changes that
// wait for the server's key. The server and the moderator's commands all use it, each within a
// transaction.
#pragma once

#include <variant>

#include "tools/kit/host/claim.hpp"
#include "tools/kit/host/ledger.hpp"
#include "tools/kit/host/wire.hpp"

namespace playproof {

// Its members throw Mistake for what cannot be done.
class Book {
 public:
  struct Invitation {
    Digest id{};
    KeyBytes link{};
    std::optional<KeyBytes> replaces;
    std::optional<InvitationSecret> secret;  // No backup has it.
  };
  struct CloseRequest {
    std::uint64_t position;
    std::int64_t time;
  };

  Book(Disk& disk, const Ledger& ledger) : disk_(&disk), ledger_(&ledger) { read(); }
  // After another process has changed the store.
  void read();

  // Nothing else may be asked until it has begun.
  bool has_begun() const { return referee_.has_value(); }
  void begin(const SeasonId& season, const PublicKey& referee);
  const SeasonId& season() const { return season_; }
  const PublicKey& referee() const { return *referee_; }
  // The page's address, or empty if none is served.
  std::string site() const { return disk_->fact("site").value_or(""); }
  void set_site(const std::string& site) { disk_->put("site", site); }

  // As they will be once all that waits is signed.
  const Members& members() const { return members_; }
  // The unused ones, by name.
  const std::map<std::string, Invitation>& invited() const { return invited_; }
  // Members and the invited.
  std::vector<std::string> names() const;
  bool has(const std::string& name) const {
    return members_.named(name) != nullptr || invited_.contains(name);
  }
  // Whether a name was renamed or removed, so that the list must not bring it back.
  bool is_passed_over(const std::string& name) const;

  // For names that were given before look-alikes were refused.
  void set_allows_twins(bool allows) { allows_twins_ = allows; }
  // These three are for an open season, whose referee signs a newcomer in at their first game.
  bool is_free(const std::string& name);
  bool is_full() const { return members_.list().size() + invited_.size() >= members_.most(); }
  void note_joined(const std::string& name, const KeyBytes& key);

  // A fresh link cancels that name's earlier one.
  void invite(const std::string& name,
              const InvitationSecret& secret = random_bytes<InvitationSecret>());
  void withdraw(const std::string& name);
  // Adds a member, or replaces their key.
  void admit(const std::string& name, const KeyBytes& key);
  void rename(const std::string& name, const std::string& new_name);
  void remove(const std::string& name, bool disqualifies, const std::string& why);
  // Gives the member's name.
  std::variant<std::string, wire::Refused> claim(const Claim& claim);
  void note_used(const Digest& invitation, const KeyBytes& key);
  // Whom an invitation is for, or whose key it gave. Empty if nobody's.
  std::string name_on(const Digest& invitation) const;
  // Whose link this is or was, if it still lets anyone in.
  std::optional<std::string> owner_of(const InvitationSecret& secret) const;

  // In the order in which they were asked for.
  const std::map<std::string, Change>& waiting() const { return waiting_; }
  void done_with(const std::string& waiting);
  const std::optional<CloseRequest>& close_request() const { return close_request_; }
  void set_close_request(std::optional<CloseRequest> request);

 private:
  void request(const Change& change);
  void store(const std::string& name, const Invitation& invitation);
  void check_new_name(const std::string& name, const std::string& own = {});
  void index_name(const std::string& name, const std::string& owner);
  std::variant<std::string, wire::Refused> take_key(const std::string& name, const Claim& claim);

  Disk* disk_;
  const Ledger* ledger_;
  SeasonId season_{};
  std::optional<PublicKey> referee_;
  bool allows_twins_ = false;
  Members members_;
  std::map<std::string, Invitation> invited_;
  std::map<std::string, Change> waiting_;
  std::optional<CloseRequest> close_request_;
  std::map<std::string, std::string>
      by_looks_;  // Whose name looks so. It is made when first needed.
};

}  // namespace playproof
