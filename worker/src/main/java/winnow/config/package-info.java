/** Reads and checks the configuration file. Each error names its key. */
package winnow.config;
