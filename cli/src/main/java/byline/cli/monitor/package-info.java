/** What a running instance shows over HTTP: liveness, readiness, Prometheus metrics and the status page. */
package byline.cli.monitor;
