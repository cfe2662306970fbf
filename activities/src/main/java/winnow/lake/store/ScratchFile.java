package winnow.lake.store;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;

/**
 * A local file that is written once and then read. It is unlinked as soon as it is open, so a
 * worker that is killed leaves no records behind in the temporary folder.
 */
public final class ScratchFile implements Content, AutoCloseable {
  private static final int BUFFER_BYTES = 64 << 10;

  private final FileChannel channel;
  private final OutputStream out;
  private long size;

  public ScratchFile() {
    try {
      channel =
          FileChannel.open(
              Files.createTempFile("winnow-lake-", ".tmp"),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
    } catch (IOException e) {
      throw failure(e);
    }
    out = new BufferedOutputStream(Channels.newOutputStream(channel), BUFFER_BYTES);
  }

  public void append(byte[] bytes, int from, int length) {
    try {
      out.write(bytes, from, length);
      size += length;
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public InputStream open() {
    return openAt(0);
  }

  /** Each stream has a position of its own, and closing it leaves the file open. */
  public InputStream openAt(long start) {
    try {
      out.flush();
    } catch (IOException e) {
      throw failure(e);
    }
    return new InputStream() {
      private long position = start;

      @Override
      public int read(byte[] into, int from, int length) throws IOException {
        int count = channel.read(ByteBuffer.wrap(into, from, length), position);
        position += Math.max(count, 0);
        return count;
      }

      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
      }
    };
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  public static LakeException failure(IOException e) {
    return new LakeException(
        "The temporary folder " + System.getProperty("java.io.tmpdir") + " cannot be used: " + e,
        e);
  }
}
