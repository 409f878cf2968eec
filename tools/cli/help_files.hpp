// The man page and the shell completions, made from the command line's own description.
#pragma once

#include <string>
#include <vector>

#include "tools/kit/view/catalogue.hpp"

namespace playproof {

struct CommandHelp {
  struct Argument {
    std::string flag;   // Empty for a positional one.
    std::string value;  // Such as "FILE"; empty for a switch.
    std::string help;
  };
  std::string path;  // Such as "key new"; empty for the program itself.
  std::string summary;
  std::vector<std::string> subcommands;
  std::vector<Argument> arguments;
};

// `kind` is "man", "bash" or "zsh".
std::string help_file(std::string_view kind, const std::vector<CommandHelp>& commands,
                      const Catalogue& catalogue);

}  // namespace playproof
