// The terminal and the disk, for the commands of kit/app.
#pragma once

#include "tools/kit/app/shell.hpp"
#include "tools/kit/app/stored_games.hpp"

namespace playproof {

class ProgramShell final : public Shell {
 public:
  explicit ProgramShell(const Catalogue& catalogue) : catalogue_(&catalogue) {}

  Entry look_up(const std::string& path) const override;
  std::vector<std::string> files_below(const std::string& folder) const override;
  std::unique_ptr<Writing> write(const std::string& path) override;
  void save_replay(const std::string& path, std::string_view text) override;
  const TextStyle& style() const override;
  void print(std::string_view text) override;
  void print_report(const std::string& text) override;
  void print_json(std::string_view lines) override;
  void note(const Message& line) override;
  Machine machine(std::optional<std::size_t> threads) const override;

  // These read what they need at once, and throw CommandError.
  std::unique_ptr<Writing> report(const std::string& path, const std::vector<std::string>& inputs,
                                  IsEarlierReport is_earlier = is_page_or_sheet);
  ChosenGame game(const std::string& argument, std::optional<std::size_t> number = {});
  void list(const std::string& folder, const std::function<void(StoredGame)>& take) const;

 private:
  const Catalogue* catalogue_;
};

const TextStyle& text_style();
// For the reports of tools/kit/report/text.hpp.
void print_report(const std::string& text);

ExitStatus run_job(const std::unique_ptr<Job>& job);

}  // namespace playproof
