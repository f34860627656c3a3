package resolve

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/internal/projectfile"
	"github.com/jengine-go/jengine/script/plaindata"
)

var (
	refName    = regexp.MustCompile(`^\w[\w./+@-]*$`)
	fullCommit = regexp.MustCompile(`^([0-9a-fA-F]{40}|[0-9a-fA-F]{64})$`) // in SHA-1 or SHA-256
	// remoteHelperPrefix is git's way to name a program that it should run to reach a repository.
	remoteHelperPrefix = regexp.MustCompile(`^[\w+.-]*::`)
	schemePrefix       = regexp.MustCompile(`^([\w+.-]*)://`)
)

// checkGitSource refuses a source that is incomplete, or that git would take as an option or a program to run.
func checkGitSource(source projectfile.Source) error {
	hasTag, hasRev := source.Tag != "", source.Rev != ""
	switch {
	case source.URL == "":
		return errors.New("a git source needs a url")
	case !isGitURL(source.URL):
		return fmt.Errorf("%q is not a git URL: use https, http, ssh, git, file or a path", source.URL)
	case hasTag == hasRev:
		return errors.New("a git source needs either a tag or a rev")
	case !refName.MatchString(source.Tag + source.Rev):
		return fmt.Errorf("%q is not the name of a tag or a commit", source.Tag+source.Rev)
	case !fs.ValidPath(plaindata.CleanPath(source.Path)):
		return fmt.Errorf("the path %q leads out of the repository", source.Path)
	}
	return nil
}

// isGitURL reports whether git will read a URL as a path, or as an address in one of its own protocols.
func isGitURL(url string) bool {
	if strings.HasPrefix(url, "-") || remoteHelperPrefix.MatchString(url) {
		return false
	}
	match := schemePrefix.FindStringSubmatch(url)
	return match == nil || slices.Contains([]string{"https", "http", "ssh", "git", "file"}, match[1])
}

// readFromGit reads a package out of an archive of one commit. Nothing is checked out.
func readFromGit(ctx context.Context, projectDir string, source projectfile.Source) (*bundle, error) {
	if err := checkGitSource(source); err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "jengine-resolve-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	repo := repository{gitDir: filepath.Join(scratch, "git"), workDir: projectDir}
	repo.objectFormat, err = repo.objectFormatOf(ctx, source.URL)
	if err != nil {
		return nil, err
	}
	commit, err := repo.fetch(ctx, source)
	if err != nil {
		return nil, err
	}
	if err := repo.ignoreAttributes(); err != nil {
		return nil, err
	}
	zipPath := filepath.Join(scratch, "tree.zip")
	if _, err := repo.git(ctx, "archive", "--format=zip", "-0", "--output="+zipPath, commit); err != nil {
		return nil, err
	}
	archive, err := zip.OpenReader(zipPath)
	if err != nil {
		return nil, err
	}
	defer func() { _ = archive.Close() }()
	files, err := fs.Sub(archive, plaindata.CleanPath(source.Path))
	if err != nil {
		return nil, err
	}
	b, err := collect(files)
	if err != nil {
		return nil, err
	}
	b.commit = commit
	return b, nil
}

// repository is a temporary bare repository. git runs in workDir, the project's folder, so that a relative URL counts
// from there.
type repository struct {
	gitDir, workDir string
	objectFormat    string // "sha1" or "sha256", once it is known
}

// objectFormatOf returns the hash by which the repository at a URL names its objects. git fetches only between
// repositories of one format, and the user's default for new ones may be the other.
func (r repository) objectFormatOf(ctx context.Context, url string) (string, error) {
	refs, err := r.git(ctx, "ls-remote", "--", url)
	firstHash, _, _ := strings.Cut(refs, "\t")
	if len(firstHash) == 2*sha256.Size { // two hex digits to a byte
		return "sha256", err
	}
	return "sha1", err
}

// fetch creates the repository, downloads the source's tag or rev into it, and returns that commit's full hash.
func (r repository) fetch(ctx context.Context, source projectfile.Source) (commit string, err error) {
	if _, err := r.git(ctx, "init", "--quiet", "--bare", "--template="); err != nil {
		return "", err
	}
	wanted := cmp.Or(source.Rev, "refs/tags/"+source.Tag)
	if source.Tag != "" || fullCommit.MatchString(source.Rev) {
		if _, err := r.git(ctx, "fetch", "--quiet", "--depth=1", "--", source.URL, wanted); err == nil {
			return r.git(ctx, "rev-parse", "--verify", "FETCH_HEAD^{commit}")
		}
	}
	// A short rev needs the history, and so does a server that cannot send one commit alone.
	if _, err := r.git(ctx, "fetch", "--quiet", "--", source.URL, "+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"); err != nil {
		return "", err
	}
	commit, err = r.git(ctx, "rev-parse", "--verify", wanted+"^{commit}")
	if err != nil {
		return "", fmt.Errorf("the repository has no tag or commit %q", source.Tag+source.Rev)
	}
	return commit, nil
}

// ignoreAttributes makes an archive hold the files as they were committed, whatever .gitattributes says.
func (r repository) ignoreAttributes() error {
	info := filepath.Join(r.gitDir, "info")
	if err := os.MkdirAll(info, 0o700); err != nil {
		return err
	}
	const unsetAll = "* -export-ignore -export-subst -filter -ident -text !working-tree-encoding\n"
	return os.WriteFile(filepath.Join(info, "attributes"), []byte(unsetAll), 0o600)
}

// git runs a git command on the repository, and returns what it prints, trimmed.
func (r repository) git(ctx context.Context, args ...string) (string, error) {
	options := []string{"--git-dir=" + r.gitDir, "-c", "maintenance.auto=false"}
	cmd := exec.CommandContext(ctx, "git", append(options, args...)...)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	cmd.Dir = r.workDir
	cmd.Env = slices.DeleteFunc(cmd.Environ(), pointsAtRepository)
	if r.objectFormat != "" {
		cmd.Env = append(cmd.Env, "GIT_DEFAULT_HASH="+r.objectFormat)
	}
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("git %s: %s", args[0], cmp.Or(strings.TrimSpace(stderr.String()), err.Error()))
	}
	return strings.TrimSpace(string(out)), nil
}

// pointsAtRepository reports whether a NAME=value of the environment would send git to another repository's files.
// These are set when the tool runs from a git hook.
func pointsAtRepository(setting string) bool {
	name, _, _ := strings.Cut(setting, "=")
	return slices.Contains([]string{"GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR"}, name)
}
