"""The self-signed certificate that lets a phone's browser open its camera."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from web.access.addresses import as_ip
from web.private_files import write_privately

LIFETIME = timedelta(days=800)  # Apple refuses more than 825 days
RENEW_WITHIN = timedelta(days=7)


def kept_certificate(folder: Path, names: Iterable[str]) -> Path:
    """The file holding key and certificate. It is kept between runs, so that a phone warns about it only once."""
    path = folder / "https.pem"
    wanted = {_general_name(name) for name in ("localhost", "127.0.0.1", *names)}
    covered = _names_covered(path)
    if not wanted <= covered:
        write_privately(path, _new_key_and_certificate(wanted | covered))
    return path


def _general_name(name: str) -> x509.GeneralName:
    address = as_ip(name)
    return x509.IPAddress(address) if address else x509.DNSName(name.encode("idna").decode())


def _names_covered(path: Path) -> set[x509.GeneralName]:
    try:
        pem = path.read_bytes()
        serialization.load_pem_private_key(pem, password=None)
        certificate = x509.load_pem_x509_certificate(pem)
        names = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    except (OSError, ValueError, TypeError, x509.ExtensionNotFound):
        return set()
    return set(names) if certificate.not_valid_after_utc - RENEW_WITHIN > datetime.now(UTC) else set()


def _new_key_and_certificate(names: set[x509.GeneralName]) -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "farklecam")])
    start = datetime.now(UTC) - timedelta(days=1)  # a phone's clock may be behind
    certificate = (
        x509.CertificateBuilder()
        .subject_name(subject)
        .issuer_name(subject)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + LIFETIME)
        .add_extension(x509.SubjectAlternativeName(sorted(names, key=repr)), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return secret + certificate.public_bytes(pem)
