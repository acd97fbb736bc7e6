/**
 * Writes a bundle as the Parquet artifact of Airflow's Hugging Face provider: one split for each table, across blocks.
 * Hadoop is needed to compile Parquet's writer, and not to run it.
 */
package byline.sinks.export;
