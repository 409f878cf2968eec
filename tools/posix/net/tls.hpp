// TLS 1.3 in which the server's key is the referee's own, so that no authority or host name is
// involved. docs/protocol.md says why one key can safely sign for both.
#pragma once

#include <openssl/ssl.h>

#include <memory>

#include "playproof/key.hpp"

namespace playproof {

template <auto Free>
struct FreedBy {
  void operator()(auto* object) const { Free(object); }
};
using TlsSettings = std::unique_ptr<SSL_CTX, FreedBy<SSL_CTX_free>>;

// These throw CommandError.
TlsSettings referee_tls(const SecretKey& key);
// Its handshake accepts any certificate, so ask peer_holds() before anything is sent or believed.
TlsSettings player_tls();

// After a handshake, which has checked the peer's signature against its certificate's key.
bool peer_holds(const SSL& connection, const PublicKey& key);

}  // namespace playproof
