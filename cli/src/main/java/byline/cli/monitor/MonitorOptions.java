package byline.cli.monitor;

import byline.cli.console.UsageException;
import java.net.InetSocketAddress;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where the monitor listens, if anywhere. */
public final class MonitorOptions {
    private static final int MAX_PORT = 65_535;

    @Option(
            names = "--http-port",
            paramLabel = "N",
            description = "Serve a status page, /live, /ready and /metrics on this port, or on a free one for 0.")
    private @Nullable Integer port;

    @Option(
            names = "--http-host",
            paramLabel = "ADDRESS",
            description = "The address of --http-port, such as 0.0.0.0 in a container. There is no login."
                    + " Default: 127.0.0.1.")
    private String host = "127.0.0.1";

    public Optional<InetSocketAddress> address() {
        if (port == null) {
            return Optional.empty();
        }
        if (port < 0 || port > MAX_PORT) {
            throw new UsageException("--http-port must be from 0 to " + MAX_PORT + ", not " + port);
        }
        var address = new InetSocketAddress(host, port);
        if (address.isUnresolved()) {
            throw new UsageException("--http-host must be an address or a name of this machine, not '" + host + "'");
        }
        return Optional.of(address);
    }
}
