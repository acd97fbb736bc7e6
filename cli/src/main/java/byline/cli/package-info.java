/**
 * The program's entry point: picks the command, gathers its settings and turns failures into exit statuses.
 * The commands themselves are in the sub-packages.
 */
package byline.cli;
