// What players kept, to hold a log or a season to.
#pragma once

#include "libverify/event/season_audit.hpp"
#include "tools/kit/scan/items.hpp"

namespace playproof {

struct KeptFiles {
  std::vector<Receipt> receipts;
  std::vector<KeptManifest> manifests;

  // From an ItemFinder that keeps manifests.
  void add(const Item& item, const Registry& games);
  // Gives the verdict on one that cannot be read.
  std::optional<Report> add_manifest(const Item& item);
  std::size_t size() const { return receipts.size() + manifests.size(); }
};

}  // namespace playproof
