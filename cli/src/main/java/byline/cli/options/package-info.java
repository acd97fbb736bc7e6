/**
 * Options that several commands share, and how durations and times are spelt.
 * Each group is a picocli mixin.
 */
package byline.cli.options;
