// `npx playproof`. Node.js parses the flags, and says beforehand what each argument is on the disk.
#include <utility>

#include "libverify/record/limits.hpp"
#include "tools/api/reading.hpp"
#include "tools/api/zone.hpp"
#include "tools/kit/app/commands.hpp"

namespace playproof::api {
namespace {

using nlohmann::json;

class NodeShell final : public Shell {
 public:
  NodeShell(const json& request, const Voice& voice)
      : entries_(request.at("entries")),
        style_{voice, request.value("colours", false), request.value("wraps", false),
               wall_clock_text} {}

  Entry look_up(const std::string& path) const override {
    const auto found = entries_.find(path);
    if (found == entries_.end()) return {};
    const std::string kind = found->at("kind");
    return {kind == "file"     ? Entry::Kind::kFile
            : kind == "folder" ? Entry::Kind::kFolder
                               : Entry::Kind::kOther,
            found->at("identity")};
  }
  std::vector<std::string> files_below(const std::string& folder) const override {
    std::vector<std::string> files = entries_.at(folder).at("files");
    std::ranges::sort(files);
    return files;
  }
  std::unique_ptr<Writing> write(const std::string& path) override {
    return std::make_unique<WholeFile>(path, output_);
  }
  void save_replay(const std::string& path, std::string_view text) override {
    if (exists(path))
      throw CommandError(msg("{file} exists, so it is left alone; choose another name", path));
    write(path)->finish(text);
  }

  const TextStyle& style() const override { return style_; }
  void print(std::string_view text) override { add("out", safe(text)); }
  void print_report(const std::string& text) override { add("out", text); }
  void print_json(std::string_view lines) override { add("out", lines); }
  void note(const Message& line) override { add("err", safe(say(line) + '\n')); }
  Machine machine(std::optional<std::size_t> /*threads*/) const override {
    return {from_wall_clock};
  }

  json take_output() { return std::exchange(output_, json::array()); }

 private:
  class WholeFile final : public Writing {
   public:
    WholeFile(std::string path, json& output) : path_(std::move(path)), output_(&output) {}
    void add(std::string_view bytes) override { text_ += bytes; }
    void finish(std::string_view last_bytes) override {
      output_->push_back({{"to", "file"}, {"path", path_}, {"text", text_.append(last_bytes)}});
    }

   private:
    std::string path_;
    json* output_;
    std::string text_;
  };

  static std::string safe(std::string_view text) {
    return join(split(text, '\n'), "\n", printable);
  }
  void add(const char* stream, std::string_view text) {
    output_.push_back({{"to", stream}, {"text", text}});
  }

  json entries_;
  TextStyle style_;
  json output_ = json::array();
};

std::optional<std::size_t> number_in(Fields& flags, const char* name, std::size_t least,
                                     std::size_t most) {
  const auto typed = flags.text(name);
  if (!typed) return std::nullopt;
  const auto parsed = parse_score(*typed);
  if (parsed && *parsed >= least && *parsed <= most) return static_cast<std::size_t>(*parsed);
  throw CommandError(
      msg("{flag} takes a whole number from {least} to {most}", cat("--", name), least, most));
}

std::unique_ptr<Job> job_for(const json& request, const Catalogue& catalogue, Shell& shell) {
  Fields flags(request.at("flags"));
  const std::vector<std::string> arguments = request.at("arguments");
  if (request.at("name") == "replay") {
    return replay_job(
        {arguments.at(0), number_in(flags, "game", 1, INT32_MAX), flags.flag("review"),
         number_in(flags, "at", 0, limits::kTicks), flags.text("referee"), flags.text("html"),
         flags.text("out").value_or(""), flags.flag("json")},
        catalogue, shell);
  }
  const CheckFlags common{arguments,
                          flags.texts("referee"),
                          flags.flag("problems"),
                          flags.flag("json"),
                          flags.text("csv"),
                          flags.text("html"),
                          flags.text("link"),
                          number_in(flags, "jobs", 1, 256)};
  if (request.at("name") == "audit") {
    return audit_job({common, flags.text("event"), flags.texts("receipt"), flags.flag("season"),
                      flags.flag("quick")},
                     catalogue, shell);
  }
  return verify_job({common, flags.text("claim"), flags.flag("certified"), flags.text("seed"),
                     flags.text("roster"), flags.text("encoding"), flags.text("since"),
                     flags.text("until"), flags.texts("event"), flags.flag("rank")},
                    catalogue, shell);
}

class Command final : public Reading {
 public:
  Command(const json& request, const PageStyle& style) : shell_(request, *style.voice) {
    // As a step, so that a wrong flag ends it as any later error does.
    Reading::intake().then([this, request, catalogue = style.catalogue] {
      job_ = job_for(request, *catalogue, shell_);
    });
  }

  Intake& intake() override {
    Reading::intake().next();
    return job_ ? job_->intake : Reading::intake();
  }
  std::string result() override { return json_text({{"status", job_ ? job_->status : status_}}); }
  json take_output() override { return shell_.take_output(); }
  bool takes(const std::exception& error) override {
    const auto* ending = dynamic_cast<const CommandError*>(&error);
    if (ending == nullptr && dynamic_cast<const std::invalid_argument*>(&error) == nullptr)
      return false;
    job_.reset();
    shell_.complain(message_of(error));
    status_ = ending != nullptr ? ending->status : kWrongCall;
    return true;
  }

 private:
  NodeShell shell_;
  std::unique_ptr<Job> job_;
  ExitStatus status_ = kWrongCall;
};

}  // namespace

std::unique_ptr<Reading> command(const json& request, const PageStyle& style) {
  return std::make_unique<Command>(request, style);
}

}  // namespace playproof::api
