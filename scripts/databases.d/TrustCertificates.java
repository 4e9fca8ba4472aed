import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;

/** Adds the certificates of a PEM file to those that this Java trusts. keytool takes one a run. */
class TrustCertificates {
    public static void main(String[] arguments) throws Exception {
        var file = new File(System.getProperty("java.home"), "lib/security/cacerts");
        var password = "changeit".toCharArray();
        var store = KeyStore.getInstance(file, password);
        var pem = new FileInputStream(arguments[0]);
        for (var certificate : CertificateFactory.getInstance("X.509").generateCertificates(pem)) {
            store.setCertificateEntry("system-" + store.size(), certificate);
        }
        // The file is a hard link into micromamba's cache, which must stay as it is.
        file.delete();
        try (var out = new FileOutputStream(file)) {
            store.store(out, password);
        }
    }
}
