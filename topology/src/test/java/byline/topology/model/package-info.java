/** What both drivers are tested against: random histories, a plain model of what events mean, and an output in memory. */
package byline.topology.model;
