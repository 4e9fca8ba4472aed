//! The options of a URL. The driver would name none that it refuses.

use checkmate_ports::outbound::StoreResult;
use checkmate_store_kit::Address;

/// Those that the driver reads, as it is built.
#[rustfmt::skip]
const KNOWN: &[&str] = &[
    "appName", "authMechanism", "authMechanismProperties", "authSource", "connectTimeoutMS",
    "directConnection", "enableOverloadRetargeting", "heartbeatFrequencyMS", "journal", "loadBalanced",
    "localThresholdMS", "maxAdaptiveRetries", "maxConnecting", "maxIdleTimeMS", "maxPoolSize",
    "maxStalenessSeconds", "minPoolSize", "readConcernLevel", "readPreference", "readPreferenceTags",
    "replicaSet", "retryReads", "retryWrites", "serverMonitoringMode", "serverSelectionTimeoutMS",
    "socketTimeoutMS", "srvMaxHosts", "srvServiceName", "ssl", "tls", "tlsAllowInvalidCertificates",
    "tlsCAFile", "tlsCertificateKeyFile", "tlsInsecure", "uuidRepresentation", "w",
    "waitQueueTimeoutMS", "wTimeoutMS", "zlibCompressionLevel",
];

const ADVICE: &[(&[&str], &str)] = &[
    (&["compressors"], "Remove it, since checkmate's messages are small and are not compressed"),
    (&["sslmode", "channel_binding"], "For TLS, write `tls=true`"),
    (&["ca_file", "sslrootcert", "ssl_ca_certs", "sslCA"], "Write `tlsCAFile=ca.pem`"),
    (&["timeoutMS"], "Remove it, since checkmate keeps its own deadline of 5 seconds for a call"),
    (&["poolSize", "pool_size"], "Write `maxPoolSize`"),
    (&["authdb", "authenticationDatabase"], "Write `authSource`"),
];

pub(crate) fn check(address: &Address) -> StoreResult<()> {
    address.options.allow(KNOWN, ADVICE)?;
    // Other programs write these two, and the driver refuses them with no advice.
    for (name, usual) in [("authMechanism", "DEFAULT"), ("uuidRepresentation", "standard")] {
        if address.options.get(name).is_some_and(|value| value.eq_ignore_ascii_case(usual)) {
            return Err(
                address.misconfigured(&format!("remove `{name}={usual}`, which is the default"))
            );
        }
    }
    ["tlsCAFile", "tlsCertificateKeyFile"]
        .iter()
        .try_for_each(|name| address.options.file(name).map(drop))
}
