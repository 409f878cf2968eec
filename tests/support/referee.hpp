// A real referee on loopback.
#pragma once

#include "tests/support/logs.hpp"
#include "tests/support/terminal.hpp"
#include "tools/posix/net/line_socket.hpp"

namespace playproof::test {

class RefereeProcess : public Terminal {
 protected:
  // Writes ref.key, a.key, b.key, and a roster of the last two.
  RefereeProcess();
  ~RefereeProcess() override;

  // `more` holds further fields of the event file.
  void write_event(const std::string& more = "", const std::string& rules_name = "calc-1") const;
  // `before` holds shell commands for the referee alone.
  void start_referee(const std::string& flags = "", const std::string& before = "");
  void stop_referee(const std::string& signal_name = "TERM");
  // Stops it, closes the log, and audits that.
  nlohmann::json close_and_audit(const std::string& flags = "");

  // The command, to which a key and more can be added.
  std::string connect(const std::string& through = "") const;

  // A client in the test's own hands.
  struct Client {
    Client(const Address& address, std::uint64_t key_number);
    void begin();
    // The reason of the refusal that comes next.
    std::string refusal();

    SecretKey key;
    RemoteSeat seat;
    LineSocket socket;
  };

  Address address;

 private:
  bool running_ = false;
};

}  // namespace playproof::test
