/**
 * What S3 and GCS share: retries, bounds on work in flight, uploads and listings. A service plugs in as a
 * {@link byline.sinks.store.cloud.Bucket}.
 */
package byline.sinks.store.cloud;
