"""What both ways of reaching Google share."""

import ssl

import truststore

from data.sharing.failures import Permanent, Temporary


def trust_the_system() -> None:
    """A school's web filter signs every site itself, and only the system knows its certificate."""
    truststore.inject_into_ssl()


def explain(error: BaseException) -> Permanent | Temporary:
    """Why no answer came. Other faults in TLS, such as a dropped connection, do pass."""
    if isinstance(error, ssl.SSLCertVerificationError):
        return Permanent(
            "Google's certificate is not trusted: check the clock, or have the certificate of "
            "this network's web filter installed on the computer"
        )
    cause = error.__cause__ or error.__context__
    return explain(cause) if cause else Temporary("Google cannot be reached")
