"""A host is known by its key and its self-signed certificate, and has a secret that lets friends in."""

import hashlib
import secrets
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import msgspec

from ..core.errors import InputError
from .invitation import SECRET_BYTES

if TYPE_CHECKING:
    import ssl


class Identity(msgspec.Struct, frozen=True):
    """Store it only in a file that is written as `private`. The key and the certificate are in DER form."""

    key: bytes
    certificate: bytes
    secret: bytes

    def __repr__(self) -> str:
        return f"Identity({self.fingerprint.hex()})"

    @property
    def fingerprint(self) -> bytes:
        return fingerprint_of(self.certificate)

    @staticmethod
    def create() -> "Identity":
        from cryptography import x509
        from cryptography.hazmat.primitives import hashes
        from cryptography.hazmat.primitives.asymmetric import ec
        from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

        key = ec.generate_private_key(ec.SECP256R1())
        name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Derelict")])
        # Guests trust the fingerprint alone, so the dates only have to be well formed.
        certificate = x509.CertificateBuilder(
            issuer_name=name,
            subject_name=name,
            public_key=key.public_key(),
            serial_number=x509.random_serial_number(),
            not_valid_before=datetime(2000, 1, 1, tzinfo=UTC),
            not_valid_after=datetime(9999, 12, 31, tzinfo=UTC),
        ).sign(key, hashes.SHA256())
        return Identity(
            key.private_bytes(Encoding.DER, PrivateFormat.PKCS8, NoEncryption()),
            certificate.public_bytes(Encoding.DER),
            secrets.token_bytes(SECRET_BYTES),
        )


def fingerprint_of(certificate: bytes) -> bytes:
    return hashlib.sha256(certificate).digest()


def server_context(identity: Identity) -> "ssl.SSLContext":
    import ssl

    from cryptography.exceptions import UnsupportedAlgorithm
    from cryptography.hazmat.primitives import serialization

    damaged = InputError("This game's stored key is damaged, so its invitation cannot be used again.")
    if len(identity.secret) != SECRET_BYTES:
        raise damaged
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    # Python loads a key only from a file, so it lies there under a password that is then forgotten.
    password = secrets.token_hex().encode()
    try:
        key = serialization.load_der_private_key(identity.key, None).private_bytes(
            serialization.Encoding.PEM,
            serialization.PrivateFormat.PKCS8,
            serialization.BestAvailableEncryption(password),
        )
        with TemporaryDirectory() as folder:
            path = Path(folder, "host.pem")
            path.write_bytes(key + ssl.DER_cert_to_PEM_cert(identity.certificate).encode())
            context.load_cert_chain(path, password=password)
    except (ValueError, TypeError, UnsupportedAlgorithm, ssl.SSLError) as error:
        raise damaged from error
    except OSError as error:
        raise InputError(f"Hosting needs a temporary file, which failed: {error.strerror}.") from error
    return context
