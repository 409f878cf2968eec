#include "tools/terminal/choosers.hpp"

#include "tools/posix/program.hpp"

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

std::unique_ptr<Chooser> make_chooser(const Driver& driver, const Rules& rules,
                                      const Random& random, const Playing& with) {
  switch (driver.kind) {
    case Driver::Kind::kPerson:
      return std::make_unique<Person>(with.frontend);
    case Driver::Kind::kBot:
      return std::make_unique<BotChooser>(*rules.find_bot(driver.detail), random);
    default:
      return std::make_unique<Program>(
          driver.detail, ".", kRelaxedLimits,
          [&errors = with.program_errors](Program::Stream stream, std::string_view bytes) {
            if (stream == Program::Stream::kErrors) errors.add(bytes);
          });
  }
}

}  // namespace playproof
