"""Certificates for stand-in cameras, signed by a made-up authority."""

import ssl
import warnings
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import rsa

PEM = serialization.Encoding.PEM


def signed_certificate(folder: Path, address: str = "127.0.0.1") -> tuple[Path, Path]:
    """The authority's certificate, and a file of the camera's key and certificate."""
    root_key, key = (rsa.generate_private_key(65537, 2048) for _ in range(2))
    now = datetime.now(UTC)

    def sign(name, public_key, extension):
        subject, issuer = map(x509.Name.from_rfc4514_string, (f"CN={name}", "CN=Authority"))
        life = now - timedelta(days=1), now + timedelta(days=1)
        builder = x509.CertificateBuilder(issuer, subject, public_key, x509.random_serial_number(), *life)
        return builder.add_extension(extension, critical=False).sign(root_key, hashes.SHA256()).public_bytes(PEM)

    folder.mkdir(exist_ok=True)
    root, camera = folder / "authority.pem", folder / "camera.pem"
    root.write_bytes(sign("Authority", root_key.public_key(), x509.BasicConstraints(True, None)))
    secret = key.private_bytes(PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    names = x509.SubjectAlternativeName([x509.IPAddress(ip_address(address))])
    camera.write_bytes(secret + sign("Camera", key.public_key(), names))
    return root, camera


def serving_tls(certificate: Path, newest: str = "TLSv1_3", ciphers: str = "DEFAULT") -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    with warnings.catch_warnings(action="ignore"):
        context.minimum_version, context.maximum_version = ssl.TLSVersion.TLSv1, ssl.TLSVersion[newest]
    context.set_ciphers(f"{ciphers}:@SECLEVEL=0")
    context.load_cert_chain(certificate)
    return context
