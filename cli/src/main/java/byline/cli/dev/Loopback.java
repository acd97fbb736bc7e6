package byline.cli.dev;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.UnknownHostException;

/** Ports on 127.0.0.1, the only address that the development servers listen on. */
final class Loopback {
    private static final String HOST = "127.0.0.1";

    private Loopback() {}

    static String address(int port) {
        return HOST + ":" + port;
    }

    static InetSocketAddress socket(int port) throws UnknownHostException {
        return new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port);
    }

    /** {@code port} if nothing listens there, or any free port for 0. */
    static int freePort(int port, String server, String option) throws IOException {
        try {
            return probe(port);
        } catch (BindException e) {
            throw busy(port, server, option, e);
        }
    }

    static int freePortBesides(int taken) throws IOException {
        int port = probe(0);
        return port == taken ? freePortBesides(taken) : port;
    }

    static IOException busy(int port, String server, String option, BindException cause) {
        return new IOException(
                server + " cannot listen on " + address(port) + " (" + cause.getMessage() + "); give another " + option
                        + ", or 0 for any free one",
                cause);
    }

    private static int probe(int port) throws IOException {
        try (var socket = new ServerSocket()) {
            socket.bind(socket(port));
            return socket.getLocalPort();
        }
    }
}
