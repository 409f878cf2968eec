#include "tools/posix/net/tls.hpp"

#include <openssl/err.h>

#include "libverify/crypto/crypto.hpp"
#include "tools/kit/app/command_error.hpp"

namespace playproof {
namespace {

using TlsKey = std::unique_ptr<EVP_PKEY, FreedBy<EVP_PKEY_free>>;
using Certificate = std::unique_ptr<X509, FreedBy<X509_free>>;

void require_of_openssl(bool has_worked) {
  if (has_worked) return;
  const char* cause = ERR_reason_error_string(ERR_get_error());
  throw CommandError(
      msg("OpenSSL cannot set up TLS 1.3 with an Ed25519 key ({cause}); check that its "
          "configuration allows both",
          cause != nullptr ? cause : "?"));
}

TlsSettings settings_for(const SSL_METHOD* side) {
  // A message's exact length could tell one card or move from another.
  constexpr std::size_t kBlockBytes = 1024;
  // The client picks among these. A large group would let it stall the referee's one thread.
  constexpr const char* kGroups = "X25519:P-256";
  TlsSettings settings(SSL_CTX_new(side));
  require_of_openssl(settings && SSL_CTX_set_min_proto_version(settings.get(), TLS1_3_VERSION) &&
                     SSL_CTX_set_max_proto_version(settings.get(), TLS1_3_VERSION) &&
                     SSL_CTX_set1_groups_list(settings.get(), kGroups) &&
                     SSL_CTX_set_block_padding(settings.get(), kBlockBytes));
  return settings;
}

// Only its key counts. The rest is what a parser demands.
Certificate certificate_of(EVP_PKEY& key) {
  Certificate owner(X509_new());
  X509* made = owner.get();
  require_of_openssl(made != nullptr && X509_set_version(made, X509_VERSION_3) &&
                     ASN1_INTEGER_set(X509_get_serialNumber(made), 1) &&
                     X509_NAME_add_entry_by_txt(X509_get_subject_name(made), "CN", MBSTRING_ASC,
                                                bytes_of("playproof").data(), -1, -1, 0) &&
                     X509_set_issuer_name(made, X509_get_subject_name(made)) &&
                     ASN1_TIME_set_string_X509(X509_getm_notBefore(made), "19700101000000Z") &&
                     ASN1_TIME_set_string_X509(X509_getm_notAfter(made), "99991231235959Z") &&
                     X509_set_pubkey(made, &key) && X509_sign(made, &key, nullptr) > 0);
  return owner;
}

}  // namespace

TlsSettings referee_tls(const SecretKey& key) {
  const TlsKey signer(EVP_PKEY_new_raw_private_key(
      EVP_PKEY_ED25519, nullptr, SecretKeyAccess::secret(key).data(), crypto_sign_SEEDBYTES));
  require_of_openssl(signer != nullptr);
  TlsSettings settings = settings_for(TLS_server_method());
  // Without tickets no session is resumed, so every connection proves the key afresh.
  require_of_openssl(SSL_CTX_use_certificate(settings.get(), certificate_of(*signer).get()) &&
                     SSL_CTX_use_PrivateKey(settings.get(), signer.get()) &&
                     SSL_CTX_set_num_tickets(settings.get(), 0));
  return settings;
}

TlsSettings player_tls() {
  return settings_for(TLS_client_method());
}

bool peer_holds(const SSL& connection, const PublicKey& key) {
  const TlsKey expected(
      EVP_PKEY_new_raw_public_key(EVP_PKEY_ED25519, nullptr, key.bytes.data(), key.bytes.size()));
  require_of_openssl(expected != nullptr);
  const X509* shown = SSL_get0_peer_certificate(&connection);
  return shown != nullptr && EVP_PKEY_eq(X509_get0_pubkey(shown), expected.get()) == 1;
}

}  // namespace playproof
