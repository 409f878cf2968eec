#include "tools/kit/scan/kept_files.hpp"

namespace playproof {

void KeptFiles::add(const Item& item, const Registry& games) {
  if (item.kind != Item::Kind::kManifest) {
    receipts.push_back({item.source(), check_item(item, games)});
  } else if (auto unread = add_manifest(item)) {
    // It is then listed as a receipt that blames nobody.
    receipts.push_back({item.source(), std::move(*unread)});
  }
}

std::optional<Report> KeptFiles::add_manifest(const Item& item) {
  try {
    const JsonDocument document(item.text);
    manifests.push_back({item.source(), read_manifest(document.root())});
    return std::nullopt;
  } catch (const BadData& bad) {
    return report_of({bad.reason, bad.message});
  }
}

}  // namespace playproof
