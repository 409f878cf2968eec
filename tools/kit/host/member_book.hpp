// A season's private list of invitations and members. It is a file that the server and the
// moderator's commands all append to. What a line does depends only on the lines before it, so no
// writer needs a lock: it appends, and reads back whether its line took effect.
#pragma once

#include <map>
#include <variant>

#include "libverify/event/members.hpp"
#include "tools/kit/host/claim.hpp"
#include "tools/kit/host/wire.hpp"

namespace playproof {

class MemberBook {
 public:
  struct Admission {
    std::string name;
    KeyBytes key;
  };
  struct Granted {
    std::string name;
    std::string line;  // To append; empty if this key has claimed the invitation before.
  };

  // Each is a line, with its newline.
  static std::string first_line(const SeasonId& season, const PublicKey& referee);
  // `site` is the address of the page, or empty if none is served.
  static std::string site_line(const std::string& site);
  // It has a fresh secret, and voids the name's earlier invitation.
  static std::string invitation_line(const std::string& name);
  static std::string admission_line(const Admission& admission);
  static std::string retirement_line(const KeyBytes& key);
  static std::string end_line();

  // Throws BadData for a line that cannot be read, and then changes nothing.
  void take(std::string_view line);

  // Nothing else may be asked until it has its first line.
  bool has_begun() const { return referee_.has_value(); }
  const SeasonId& season() const { return season_; }
  const PublicKey& referee() const { return *referee_; }
  const std::string& site() const { return site_; }
  bool has_ended() const { return ended_; }
  const Members& members() const { return members_; }
  // In order. The logs get a member line for each that they do not know yet.
  const std::vector<Admission>& admissions() const { return admissions_; }
  bool has_had(const KeyBytes& key) const {
    return members_.has_had(key) || retired_.contains(key);
  }
  // The invitations that nobody has claimed.
  const std::map<std::string, InvitationSecret>& invited() const { return invited_; }
  // Members and the invited.
  std::vector<std::string> names() const;

  // Why that would have no effect, or nothing.
  Message objection(const Admission& admission) const;
  std::variant<Granted, wire::Refused> judge(const Claim& claim) const;

 private:
  struct Invitation {
    std::string name;
    InvitationSecret secret;
    std::optional<KeyBytes> claimed_by;
  };

  void take_first(const Json& json);
  void take_admission(const Json& json);
  void withdraw_invitation(const std::string& name);

  SeasonId season_{};
  std::optional<PublicKey> referee_;
  std::string site_;
  bool ended_ = false;
  Members members_;
  std::set<KeyBytes> retired_;  // Known only from the logs, after the book was lost.
  std::vector<Admission> admissions_;
  std::map<std::string, InvitationSecret> invited_;
  std::map<Digest, Invitation> invitations_;
};

}  // namespace playproof
