/** Amazon S3, and servers that speak its protocol, through the AWS SDK. */
package byline.sinks.store.s3;
