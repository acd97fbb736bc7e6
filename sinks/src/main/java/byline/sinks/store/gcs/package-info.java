/** Google Cloud Storage, through Google's client over the JSON API. */
package byline.sinks.store.gcs;
