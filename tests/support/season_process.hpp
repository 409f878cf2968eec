// A real season's server on loopback, in the folder `winter`.
#pragma once

#include "tests/support/logs.hpp"
#include "tests/support/terminal.hpp"
#include "tests/support/web_client.hpp"
#include "tools/kit/host/claim.hpp"

namespace playproof::test {

class SeasonProcess : public Terminal {
 protected:
  static constexpr std::string_view kSeasonRun =
      "playproof season run season.json --key ref.key --out winter --http 127.0.0.1:0 ";

  // Seconds after the test began. Both ends are included.
  struct Dates {
    std::int64_t opens;
    std::int64_t closes;
  };

  // Writes ref.key; a.key, whose owner is a member; an invited Sample B; and one open event.
  SeasonProcess();
  ~SeasonProcess() override;

  // The events are "Week 1" and so on, with `attempts` each.
  void write_season(const std::vector<Dates>& events, int attempts = 2) const;
  void launch_server(const std::string& flags = "");
  // Whether it has said where it serves; if so, `web` and `terminal` are set.
  bool is_serving();
  void start_server(const std::string& flags = "");
  void stop_server(const std::string& signal_name = "TERM");
  void await_exit(int status);
  void wait_for_news(const std::string& text) const;

  InvitationSecret invite(const std::string& arguments) const;
  // "claimed", or the reason of the refusal.
  std::string claim(const InvitationSecret& secret, std::uint64_t key_number) const;
  nlohmann::json audit_log(int position = 1) const;
  static std::string log_name(int position);

  // A member at a WebSocket.
  struct Member {
    explicit Member(std::uint64_t key_number, const std::string& name = "Sample",
                    const Registry& games = builtin_games());
    Member(const Member&) = delete;  // The seat points at the key.
    Member& operator=(const Member&) = delete;
    // Goes on to a turn, or to the end of a game that it had. Gives "" or the refusal's reason.
    std::string join(const Address& server, const std::string& from = "127.0.0.1",
                     std::string_view headers = "");
    void move();
    void finish();

    SecretKey key;
    RemoteSeat seat;
    std::optional<WebSocket> socket;
    RemoteSeat::Next next = RemoteSeat::Next::kListen;
  };

  std::string server_command{kSeasonRun};
  std::int64_t began;
  Address web;
  Address terminal;

 private:
  bool running_ = false;
};

}  // namespace playproof::test
