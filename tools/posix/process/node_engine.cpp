#include "tools/posix/process/node_engine.hpp"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <mutex>

#include <atomic>
#include "common/text.hpp"
#include "tools/kit/app/command_error.hpp"
#include "tools/posix/process/child.hpp"
#include "tools/posix/process/planner.hpp"

namespace playproof {
namespace {

// The runner's own limits end a request long before this.
constexpr int kMostSilentSeconds = 30;
constexpr std::size_t kLongestEngineAnswer = std::size_t{4} << 20;

// It reads the runner from its input, so it needs no file.
Launch node_launch(std::size_t runner_bytes) {
  const std::string command =
      cat("node -e 'const code = Buffer.alloc(", runner_bytes,
          "); for (let at = 0, got = 1; got && at < code.length; at += got) got = "
          "fs.readSync(0, code, at, code.length - at); eval(String(code))'");
  // The rules reach nothing from inside QuickJS. The sandbox is a second wall, where there is one.
  Venue venue{.has_sandbox = true, .memory_mib = 1024};
  try {
    require_sandbox();
  } catch (const CommandError&) {
    venue.has_sandbox = false;
  }
  Launch launch = plan_launches({{command, {}}}, venue).at(0);
  launch.folder = "/";
  return launch;
}

class NodeEngine final : public ScriptEngine {
 public:
  explicit NodeEngine(std::string_view runner) : runner_(runner) {}

  std::string ask(const std::string& request) override {
    const std::lock_guard alone(mutex_);
    if (!node_) start();
    unsent_ += request + '\n';
    if (auto answer = exchange()) return *answer;
    const bool was_silent = !node_->how_it_ended(100);
    node_.reset();
    return was_silent ? R"({"failed":{"kind":"time"}})" : R"({"lost":true})";
  }

  // It goes out with the next request.
  void tell(const std::string& request) override {
    const std::lock_guard alone(mutex_);
    if (node_) unsent_ += request + '\n';
  }

  void start_afresh() override {
    const std::lock_guard alone(mutex_);
    node_.reset();
  }

  std::uint64_t new_state() override { return ++last_state_; }

 private:
  void start() {
    if (runner_.empty()) {
      throw CommandError(
          msg("this program was built without the engine for rules in JavaScript; run the same "
              "command with ./run in Playproof's source folder, which builds it"));
    }
    node_.emplace(node_launch(runner_.size()));
    unsent_ = cat(runner_, R"({"do":"view","from":0})", '\n');
    if (exchange()) return;
    node_.reset();
    throw CommandError(
        msg("rules in JavaScript need Node.js 18 or later, and `node` did not start; install the "
            "package nodejs"));
  }

  // Nothing if it has ended, or does not answer.
  std::optional<std::string> exchange() {
    std::string answer;
    std::string_view unsent = unsent_;
    // Seconds are counted one by one, so that a machine that slept has lost only one.
    for (int silent = 0; silent < kMostSilentSeconds && answer.size() < kLongestEngineAnswer;) {
      const ssize_t written =
          unsent.empty() ? 0 : ::write(node_->input.get(), unsent.data(), unsent.size());
      if (written < 0 && errno == EPIPE) break;
      unsent.remove_prefix(std::max<ssize_t>(written, 0));
      std::array<pollfd, 2> pipes{{{unsent.empty() ? -1 : node_->input.get(), POLLOUT, 0},
                                   {node_->output.get(), POLLIN, 0}}};
      if (::poll(pipes.data(), pipes.size(), 1000) == 0) ++silent;
      if (pipes[1].revents == 0) continue;
      std::array<char, 65536> piece;
      // NOLINTNEXTLINE(clang-analyzer-unix.BlockInCriticalSection): poll() has found it ready.
      const ssize_t count = ::read(node_->output.get(), piece.data(), piece.size());
      if (count == 0) break;
      answer.append(piece.data(), std::max<ssize_t>(count, 0));
      if (answer.ends_with('\n')) {
        unsent_.clear();
        return answer;
      }
    }
    return std::nullopt;
  }

  std::string_view runner_;
  std::atomic<std::uint64_t> last_state_ = 0;
  std::mutex mutex_;
  std::optional<Child> node_;
  std::string unsent_;
};

}  // namespace

std::shared_ptr<ScriptEngine> make_node_engine(std::string_view runner) {
  return std::make_shared<NodeEngine>(runner);
}

}  // namespace playproof
