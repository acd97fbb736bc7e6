package byline.cli.console;

import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** A request that a long-running command finish what it has begun, print its summary and return. */
public final class StopSignal {
    private static final int INTERRUPTED_STATUS = 130;

    private final CountDownLatch requested = new CountDownLatch(1);
    private final List<Runnable> actions = new ArrayList<>();
    private boolean listening;

    public void request() {
        List<Runnable> due;
        synchronized (this) {
            requested.countDown();
            due = List.copyOf(actions);
            actions.clear();
        }
        due.forEach(Runnable::run);
    }

    public boolean requested() {
        return requested.getCount() == 0;
    }

    /** Runs {@code action} once, on the requester's thread, or now if the request has been made. */
    public void onRequest(Runnable action) {
        synchronized (this) {
            if (!requested()) {
                actions.add(action);
                return;
            }
        }
        action.run();
    }

    /** Waits for the request. An interrupt ends the wait too. */
    public void await() {
        await(Duration.ofNanos(Long.MAX_VALUE));
    }

    /** Whether the request, or an interrupt, came within {@code limit}. */
    public boolean await(Duration limit) {
        try {
            return requested.await(limit.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return true;
        }
    }

    /**
     * Makes the first SIGTERM or SIGINT a request, and the second an exit. A shutdown hook could not choose the exit
     * status without halting, which skips the clean-up of temporary files. {@code sun.misc.Signal} is reached by
     * reflection because naming it draws a compiler warning that cannot be turned off.
     */
    synchronized void listenToProcessSignals() {
        if (listening) {
            return;
        }
        listening = true;
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
            Object handler = Proxy.newProxyInstance(
                    getClass().getClassLoader(), new Class<?>[] {handlerType}, (proxy, method, arguments) -> {
                        signalled();
                        return null;
                    });
            for (String name : List.of("TERM", "INT")) {
                signal.getMethod("handle", signal, handlerType)
                        .invoke(null, signal.getConstructor(String.class).newInstance(name), handler);
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("this Java runtime does not let Byline handle signals", e);
        }
    }

    private void signalled() {
        if (requested()) {
            Runtime.getRuntime().exit(INTERRUPTED_STATUS);
        }
        request();
    }
}
