#include "tools/kit/app/shell.hpp"

#include "common/text.hpp"
#include "tools/kit/report/csv.hpp"
#include "tools/kit/report/pages.hpp"

namespace playproof {
namespace {

using EntryKind = Shell::Entry::Kind;

[[noreturn]] void refuse_argument(const Shell& shell, const std::string& argument,
                                  const std::string& name, const Catalogue& catalogue) {
  if (const FileType type = type_of(argument, catalogue); type == FileKind::kSecretKey)
    throw CommandError(what_it_is(name, type));
  if (argument.size() > 3 && argument.substr(1, 2) == ":\\" && shell.exists("/mnt")) {
    throw CommandError(msg("cannot open {file}: under WSL, that Windows path is {path}", argument,
                           cat("/mnt/", lower_ascii(argument.substr(0, 1)),
                               replace_all(argument.substr(2), "\\", "/"))));
  }
  throw CommandError(
      msg("cannot open {file}: there is no such file, and it is not a code, which begins with "
          "PP1- or PP2-",
          argument));
}

}  // namespace

void Shell::show(const Notice& notice) {
  notice.kind == Notice::Kind::kWarning ? note(msg("{program}: warning: {line}", notice.message))
                                        : complain(notice.message);
}

Source file_at(const Shell& shell, const std::string& path) {
  if (path == "-") return {"stdin", path};
  const EntryKind kind = shell.look_up(path).kind;
  if (kind == EntryKind::kFolder)
    throw CommandError(msg("{path} is a folder; name a file in it", path));
  return {.name = path, .path = path, .can_repeat = kind == EntryKind::kFile};
}

std::vector<Source> files_at(const Shell& shell, const std::vector<std::string>& paths) {
  std::vector<Source> sources;
  for (const std::string& path : paths) {
    if (path == "-" || !shell.has(path, EntryKind::kFolder)) {
      sources.push_back(file_at(shell, path));
      continue;
    }
    for (const std::string& file : shell.files_below(path))
      sources.push_back({file, file, Source::Origin::kFileInFolder, true});
  }
  return sources;
}

std::vector<Source> games_at(const Shell& shell, const std::vector<std::string>& arguments,
                             const Catalogue& catalogue) {
  std::vector<Source> sources;
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    const std::string& argument = arguments[index];
    const std::string name = cat("argument ", index + 1);
    if (argument == "-" || shell.exists(argument)) {
      for (Source& file : files_at(shell, {argument})) sources.push_back(std::move(file));
    } else if (holds_code(argument, catalogue)) {
      sources.push_back(Source::typed(name, argument));
    } else {
      refuse_argument(shell, argument, name, catalogue);
    }
  }
  return sources;
}

Source key_at(const Shell& shell, const std::string& file_or_text) {
  const bool looks_like_key =
      trim(file_or_text).starts_with("RW") || file_or_text.starts_with("untrusted comment:");
  return looks_like_key && !shell.exists(file_or_text) ? Source::typed({}, file_or_text)
                                                       : file_at(shell, file_or_text);
}

Source event_at(const Shell& shell, const std::string& log_or_id) {
  return shell.exists(log_or_id) ? file_at(shell, log_or_id) : Source::typed({}, log_or_id);
}

bool is_page_or_sheet(std::string_view start_of_file) {
  return is_page(start_of_file) || Csv::is_sheet(start_of_file);
}

void open_report(Shell& shell, Intake& intake, const std::string& path,
                 const std::vector<std::string>& inputs, std::unique_ptr<Shell::Writing>& report,
                 IsEarlierReport is_earlier) {
  if (const Shell::Entry present = shell.look_up(path); present.kind == EntryKind::kFile) {
    for (const std::string& input : inputs) {
      if (shell.look_up(input).identity != present.identity) continue;
      throw CommandError(msg(
          "{file} is also read by this command, so it is left alone; choose another name", path));
    }
    intake.read({{path, path}, [is_earlier](const Source& file, std::string_view start) {
                   const bool is_blank = trim(start).empty() && start.size() < limits::kRecordBytes;
                   if (is_blank || is_earlier(start)) return std::unique_ptr<Reader>();
                   throw CommandError(msg(
                       "{file} is not an earlier report, so it is left alone; choose another name",
                       file.name));
                 }});
  }
  intake.then([&shell, &report, path] { report = shell.write(path); });
}

std::string checked_link(const std::optional<std::string>& link) {
  if (!link) return {};
  // Any other scheme, such as javascript:, could run when a reader follows the link.
  const std::string start = lower_ascii(link->substr(0, 8));
  if (!start.starts_with("http://") && start != "https://") {
    throw CommandError(
        msg("--link {address} must begin with https:// or http://; give the address at which "
            "you put the file of `{program} web`",
            in_quotes(*link)));
  }
  return link->substr(0, link->find('#'));
}

ExitStatus conclude_run(Shell& shell, const Tally& tally, const std::vector<Message>& failures,
                        const Message& if_nothing) {
  for (const Message& failure : failures) shell.complain(failure);
  if (failures.empty() && tally.total() == 0) shell.complain(if_nothing);
  if (tally.of(Verdict::kInvalid) > 0) return kFoundInvalid;
  if (!failures.empty()) return kWrongCall;
  return tally.total() > 0 && tally.of(Verdict::kValid) == tally.total() ? kSuccess : kInconclusive;
}

}  // namespace playproof
