#include "tools/kit/scan/kept_files.hpp"

namespace playproof {

void KeptFiles::add(const Item& item, const Registry& games) {
  if (item.kind != Item::Kind::kManifest) {
    receipts.push_back({item.source(), check_item(item, games)});
    return;
  }
  try {
    const JsonDocument document(item.text);
    manifests.push_back({item.source(), read_manifest(document.root())});
  } catch (const BadData& bad) {
    // It is then listed as a receipt that blames nobody.
    receipts.push_back({item.source(), report_of({bad.reason, bad.message})});
  }
}

}  // namespace playproof
