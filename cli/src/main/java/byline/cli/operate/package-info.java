/** The commands that show how an application stands and help to undo a mistake. None of them writes anything. */
package byline.cli.operate;
