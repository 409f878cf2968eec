// A referee's server without its sockets, its files or its clock. Which event is open is up to a
// policy: EventHost has one, and SeasonHost a calendar of them.
#pragma once

#include "tools/kit/host/log_copies.hpp"
#include "tools/kit/host/referee.hpp"

namespace playproof {

// Its members throw Mistake for a store or a log that it cannot go on from, and whatever the disk
// throws. After that it must not be used again.
class Host {
 public:
  struct Setting {
    const SecretKey& key;
    const Registry& games;
    std::function<void(const Message&)> tell;
    std::function<void(const Message&)> warn;
    std::function<std::string(std::int64_t)> time_text;
  };

  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;
  virtual ~Host() = default;

  // Before an event is begun or taken up.
  void set_limits(const RefereeLimits& limits) { limits_ = limits; }
  const RefereeLimits& limits() const { return limits_; }

  void connected(ConnectionId id, const std::string& address, Moment now);
  void received(ConnectionId id, std::string_view line, Moment now);
  void received_too_much(ConnectionId id, Moment now);
  void lost(ConnectionId id, Moment now);
  // Many times a second.
  void tick(Moment now);
  // As the Referee's.
  void woke(Moment now);
  void pause(Moment now);

  // Puts all that has happened on disk, and only then gives what to send.
  std::vector<Send> commit();

  const Ledger& ledger() const { return ledger_; }
  std::uint64_t published_bytes(std::uint64_t event) const { return copies_.bytes_of(event); }

 protected:
  // Reads the store, and the logs where they go further.
  Host(Disk& disk, const Setting& setting);

  // Begins a transaction unless one is open.
  void hold_store();
  // Whenever another process has changed the store.
  virtual void reread() {}
  // Before anything else happens at that moment. Returns whether games may be played.
  virtual bool advance(Moment /*now*/) { return referee_.has_value(); }
  virtual Door* door() { return nullptr; }
  // Every minute, and before a stop.
  virtual void make_notes() {}
  bool enter(Moment now);

  void open_event(Manifest manifest, Moment now);
  // For the ledger's open event. Returns how many games wait for their players.
  std::size_t seat_referee(Moment now);
  void close_event(Ending::Kind kind, const std::string& cause, bool ends_season, Moment now);
  // These wait for the commit too.
  void tell(Message news) { news_.emplace_back(false, std::move(news)); }
  void warn(Message news) { news_.emplace_back(true, std::move(news)); }

  Disk& disk() { return *disk_; }
  const Setting& setting() const { return setting_; }
  Referee& referee() { return *referee_; }

 private:
  Disk* disk_;
  Setting setting_;
  RefereeLimits limits_;
  Ledger ledger_;
  LogCopies copies_;
  std::optional<Referee> referee_;

  bool holds_store_ = false;
  bool checks_logs_ = true;
  std::chrono::milliseconds logs_checked_at_{};
  std::chrono::milliseconds noted_at_{};
  std::vector<Send> outbox_;
  std::vector<std::pair<bool, Message>> news_;  // Each with whether it is a warning.
};

}  // namespace playproof
