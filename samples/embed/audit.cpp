// Audits an event's log: audit-log < samples/event.jsonl
#include <array>
#include <iostream>
#include <playproof/audit.hpp>

int main() {
  playproof::LogAudit audit(playproof::builtin_games());
  std::array<char, 65536> piece{};
  while (std::cin.read(piece.data(), piece.size()).gcount() > 0)
    audit.feed(std::string_view(piece.data(), std::cin.gcount()));
  const playproof::AuditReport report = audit.finish();

  std::cout << to_string(report.verdict) << ": " << report.message << '\n';
  for (const auto& finding : report.findings)
    std::cout << "line " << finding.line << ": " << finding.message << '\n';
  for (const auto& row : report.standings)
    std::cout << row.rank << ". " << row.name << ' ' << row.score << '\n';
  std::cout << report.proves << '\n';
  return report.verdict == playproof::Verdict::kValid ? 0 : 1;
}
