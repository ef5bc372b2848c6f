class VisionError(Exception):
    """A picture, video or camera cannot be used. The message is fit to show a player."""


class UntrustedCertificate(VisionError):
    def __init__(self, message: str, fingerprint: str) -> None:
        super().__init__(message)
        self.fingerprint = fingerprint
