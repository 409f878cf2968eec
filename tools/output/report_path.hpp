#pragma once

#include <string>
#include <vector>

namespace playproof {

// Throws Failure if writing a report there would destroy anything but an earlier report.
void check_report_path(const std::string& path, const std::vector<std::string>& inputs);

}  // namespace playproof
