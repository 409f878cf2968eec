#include "tools/terminal/choosers.hpp"

#include "tools/posix/process/planner.hpp"
#include "tools/posix/process/program.hpp"

namespace playproof {
namespace {

class Person final : public Chooser {
 public:
  explicit Person(Frontend& frontend) : frontend_(&frontend) {}
  std::optional<Move> choose(std::size_t seat, const Table& table, const View& view) override {
    return frontend_->choose(seat, table, view);
  }

 private:
  Frontend* frontend_;
};

}  // namespace

std::vector<std::unique_ptr<Chooser>> make_choosers(const std::vector<Driver>& drivers,
                                                    const Playing& with) {
  std::vector<ProgramSeat> programs;
  programs.reserve(drivers.size());
  for (const Driver& driver : drivers)
    programs.push_back({driver.kind == Driver::Kind::kProgram ? driver.detail : ""});
  std::vector<Launch> launches = plan_launches(programs, with.venue);
  const auto keep_errors = [&errors = with.program_errors](Program::Stream stream,
                                                           std::string_view bytes) {
    if (stream == Program::Stream::kErrors) errors.add(bytes);
  };
  std::vector<std::unique_ptr<Chooser>> choosers;
  for (std::size_t at = 0; at < drivers.size(); ++at) {
    if (drivers[at].kind == Driver::Kind::kPerson) {
      choosers.push_back(std::make_unique<Person>(with.frontend));
    } else if (drivers[at].kind == Driver::Kind::kBot) {
      choosers.emplace_back();
    } else {
      choosers.push_back(
          std::make_unique<Program>(std::move(launches[at]), kRelaxedLimits, keep_errors));
    }
  }
  return choosers;
}

}  // namespace playproof
