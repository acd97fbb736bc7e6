/** Answers an operator's questions from the topics and the manifests, and works out how to undo a period. It only reads. */
package byline.topology.explain;
