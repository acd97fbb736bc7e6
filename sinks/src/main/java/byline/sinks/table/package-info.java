/** S2AND's tables, each declared once, and their encoding as Arrow IPC files with batch indexes. */
package byline.sinks.table;
